/* Findings about what a .anim came with: its joints' names, and its constraints. */
#include "ft-preflight-parts.h"
#include "ft-sl-rules.h"

#include <glib/gi18n.h>

static FtRemedy
drop_constraints(void)
{
  return (FtRemedy){_("Drop Them"), "drop-constraints"};
}

static void
report_refusal(FtPreflight *self, const FtSlRefusal *refusal)
{
  gboolean is_name = refusal->joint != NULL && !refusal->is_missing;
  FtFinding *finding = ft_preflight_add(
      self, "upload-refused",
      is_name ? ngettext("Unknown joint", "Unknown joints", 1) : _("Broken constraint"),
      /* Translators: %s is a cause, such as “a constraint is of no known type”. */
      g_strdup_printf(_("The whole upload fails, because %s."), refusal->cause));

  if (refusal->joint == NULL)
    finding->remedy = drop_constraints();
  else if (strpbrk(refusal->joint, "=;") == NULL)
    finding->remedy = (FtRemedy){is_name ? _("Leave Out") : _("Hold"), "joint",
                                 g_strconcat(refusal->joint, is_name ? "=off" : "=hold", NULL)};
}

gboolean
ft_preflight_check_rules(FtPreflight *self, const FtSlSurvey *survey)
{
  g_autoptr(FtSlAnimation) animation = ft_sl_survey_list_tracks(survey);
  g_auto(FtSlRefusal) refusal = ft_sl_find_refusal(animation);

  self->n_constraints = (int)animation->constraints->len;
  if (self->n_constraints > FT_SL_MAX_CONSTRAINTS) {
    FtFinding *finding = ft_preflight_add(
        self, "constraints-ignored", _("Too many constraints"),
        g_strdup_printf(_("It has %d. With more than 10, the viewer ignores them all."),
                        self->n_constraints));

    finding->problem.is_advice = TRUE;
    finding->remedy = drop_constraints();
  }
  if (refusal.cause != NULL)
    report_refusal(self, &refusal);
  return refusal.cause == NULL;
}
