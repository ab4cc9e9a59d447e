#include "ft-fix.h"

#include "ft-cure.h"
#include "ft-sl-left-out.h"

#include <glib/gi18n.h>

/* More than there are remedies, since some are tried twice. */
#define MAX_CURES 12

gboolean
ft_fix_exists(const FtVerdict *verdict)
{
  g_autoptr(FtCure) cure = ft_cure_find(verdict);

  return cure != NULL;
}

char *
ft_fix_describe(const FtVerdict *verdict)
{
  g_autoptr(FtCure) cure = ft_cure_find(verdict);
  g_autoptr(GError) error = NULL;

  if (cure != NULL)
    return g_steal_pointer(&cure->promise);
  if (verdict->cause == FT_CAUSE_NONE || verdict->cause == FT_CAUSE_HIPS_LEFT_OUT ||
      ft_verdict_lacks_seat(verdict))
    return NULL;
  if (verdict->cause == FT_CAUSE_NOT_FINITE)
    return g_strdup(_("Trim those frames away, or export the clip again."));
  if (!ft_result_can_apply(verdict->result, verdict->cause == FT_CAUSE_TILT ? "level" : "ground",
                           &error))
    return g_strdup_printf(_("This cannot be fixed: %s."), error->message);
  return g_strdup(_("Fix has done all that it safely can."));
}

FtAlternative
ft_fix_get_offer(const FtVerdict *verdict)
{
  /* On a climb, it would read as an offer to flatten it. */
  gboolean may_ground = verdict->is_uncertain && !ft_analysis_climbs(verdict->analysis);
  const char *flag = verdict->slides                    ? "lock-feet"
                     : ft_verdict_walks_pinned(verdict) ? "recover-travel"
                     : may_ground                       ? "ground"
                                                        : NULL;

  if (ft_verdict_lacks_seat(verdict))
    return (FtAlternative){"seat", G_STRINGIFY(FT_USUAL_SEAT_MM)};
  if (verdict->cause == FT_CAUSE_HIPS_LEFT_OUT)
    return (FtAlternative){"joint", "mPelvis=hold"};
  if (flag == NULL || ft_fix_exists(verdict) || ft_recipe_get_flag(verdict->result->recipe, flag) ||
      !ft_result_can_apply(verdict->result, flag, NULL) ||
      ft_sl_leaves_height(verdict->result->clip))
    return (FtAlternative){NULL};
  return (FtAlternative){flag, "yes"};
}

/* The result once no cure is left. One that follows another's cause may never be needed. */
static FtResult *
apply_cures(FtClip *source, const FtVerdict *verdict, char **done, GCancellable *cancellable,
            GError **error)
{
  g_autoptr(GPtrArray) deeds = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  g_autoptr(FtVerdict) latest = NULL;

  for (int i = 0; i < MAX_CURES; i++) {
    g_autoptr(FtCure) cure = ft_cure_find(verdict);

    if (cure == NULL)
      break;

    g_autoptr(FtResult) result = ft_result_new(source, cure->recipe, cancellable, error);

    if (result == NULL)
      return NULL;
    g_clear_pointer(&latest, ft_verdict_unref);
    verdict = latest = ft_verdict_new(result, -1, cancellable);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    if (!g_ptr_array_find_with_equal_func(deeds, cure->deed, g_str_equal, NULL))
      g_ptr_array_add(deeds, g_steal_pointer(&cure->deed));
  }
  if (done != NULL && deeds->len > 0) {
    /* Translators: between the things that Fix did. */
    g_autofree char *list = g_strjoinv(C_("list", ", "), (char **)deeds->pdata);

    /* Translators: %s is a list such as “mended glitches, levelled the floor”. */
    *done = g_strdup_printf(_("Fixed: %s"), list);
  }
  return ft_result_ref(verdict->result);
}

FtRecipe *
ft_fix_floor(FtClip *source, const FtVerdict *verdict, char **done, GCancellable *cancellable,
             GError **error)
{
  g_autoptr(FtResult) result = apply_cures(source, verdict, done, cancellable, error);

  return result != NULL ? ft_recipe_ref(result->recipe) : NULL;
}

FtResult *
ft_result_new_fixed(FtClip *source, FtRecipe *recipe, FtWarnings *warnings,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) plain = ft_recipe_ref(recipe);

  ft_recipe_set(&plain, "fix", NULL);

  g_autoptr(FtResult) result = ft_result_new(source, plain, cancellable, error);

  if (result == NULL || !ft_recipe_get_flag(recipe, "fix"))
    return g_steal_pointer(&result);

  g_autoptr(FtVerdict) verdict = ft_verdict_new(result, -1, cancellable);
  g_autofree char *done = NULL;

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;

  FtResult *fixed = apply_cures(source, verdict, &done, cancellable, error);

  if (done != NULL)
    ft_warn(warnings, FT_FIXED, "%s", done);
  return fixed;
}
