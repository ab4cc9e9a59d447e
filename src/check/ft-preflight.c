#include "ft-error.h"
#include "ft-preflight-parts.h"
#include "ft-sl-body.h"

#include <glib/gi18n.h>

/* Each takes several times as long as the one before. */
typedef enum { FIND_FAILURES, PLAY_UPLOAD, SUGGEST_RATE } Depth;

gboolean
ft_preflight_applies(const FtResult *result)
{
  const FtFormat *format = result->destination.format;

  return format->can_upload &&
         (format->body == &ft_sl_body || result->avatar.body == &ft_sl_body ||
          g_strcmp0(ft_recipe_get_string(result->recipe, "body"), ft_sl_body.name) == 0);
}

FtFinding *
ft_preflight_add(FtPreflight *self, const char *code, const char *title, char *message)
{
  FtFinding finding = {{code, NULL, -1, -1}, title};

  finding.problem.message = message;
  g_array_append_val(self->findings, finding);
  return &g_array_index(self->findings, FtFinding, self->findings->len - 1);
}

static void
clear_finding(gpointer data)
{
  FtFinding *finding = data;

  g_free(finding->problem.message);
  g_free(finding->remedy.value);
}

static int
compare_weight(gconstpointer a, gconstpointer b)
{
  return ((const FtFinding *)a)->problem.is_advice - ((const FtFinding *)b)->problem.is_advice;
}

/* A .anim is thinned to fit, and a BVH can only lose keys. */
static gboolean
may_be_too_large(const FtSlSurvey *survey)
{
  const int key_bytes = 8, header_bytes = 64;
  double n_keys = 0;

  for (int j = 0; j < survey->n_joints; j++) {
    if (survey->joints[j].is_keyed)
      n_keys += (1.0 + survey->joints[j].has_position) * (ft_sl_count_steps(survey->clip) + 1);
  }
  return survey->route == FT_SL_VIA_BVH &&
         n_keys * key_bytes + (survey->n_keyed + 1) * header_bytes > FT_SL_MAX_BYTES;
}

static FtPreflight *
inspect(FtResult *result, Depth depth, GCancellable *cancellable)
{
  FtSlRoute route =
      result->destination.format->holds_upload_settings ? FT_SL_VIA_ANIM : FT_SL_VIA_BVH;
  g_autoptr(FtSlSurvey) survey = ft_sl_survey_new(result->clip, route, cancellable, NULL);

  if (survey == NULL)
    return NULL;

  g_autoptr(FtPreflight) self = g_atomic_rc_box_new0(FtPreflight);

  self->result = ft_result_ref(result);
  self->route = route;
  self->findings = g_array_new(FALSE, FALSE, sizeof(FtFinding));
  g_array_set_clear_func(self->findings, clear_finding);
  self->left_out = g_ptr_array_new_with_free_func(g_free);
  self->n_keyed = survey->n_keyed;
  self->duration = survey->duration;

  gboolean takes_joints =
      ft_preflight_check_joints(self, survey) && ft_preflight_check_rules(self, survey);

  if (ft_preflight_check_motion(self, survey) && takes_joints &&
      (depth > FIND_FAILURES || may_be_too_large(survey)))
    ft_preflight_check_keys(self, survey, depth == SUGGEST_RATE, cancellable);
  ft_preflight_check_rate(self);
  g_array_sort(self->findings, compare_weight);
  return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&self);
}

FtPreflight *
ft_preflight_new(FtResult *result, GCancellable *cancellable)
{
  return inspect(result, SUGGEST_RATE, cancellable);
}

FtResult *
ft_preflight_as_uploaded(FtResult *result, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtPreflight) self = inspect(result, PLAY_UPLOAD, cancellable);

  if (self == NULL) {
    g_cancellable_set_error_if_cancelled(cancellable, error);
    return NULL;
  }
  if (self->uploaded == NULL) {
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, _("it cannot be uploaded. %s"),
                g_array_index(self->findings, FtFinding, 0).problem.message);
    return NULL;
  }
  return ft_result_ref(self->uploaded);
}

FtPreflight *
ft_preflight_new_quick(FtResult *result, GCancellable *cancellable)
{
  const FtSlAnimation *settings = ft_sl_animation_of(result->clip);

  return inspect(result, settings != NULL && settings->loops ? PLAY_UPLOAD : FIND_FAILURES,
                 cancellable);
}

void
ft_preflight_warn(FtResult *result, FtWarnings *warnings, GCancellable *cancellable)
{
  g_autoptr(FtPreflight) self = inspect(result, FIND_FAILURES, cancellable);

  for (guint i = 0; self != NULL && i < self->findings->len; i++) {
    const FtFinding *finding = &g_array_index(self->findings, FtFinding, i);

    if (!finding->problem.is_advice || finding->is_urgent)
      /* Translators: a finding's title, then its explanation. */
      ft_warn(warnings, finding->problem.code, C_("finding", "%s. %s"), finding->title,
              finding->problem.message);
  }
}

static void
clear(gpointer data)
{
  FtPreflight *self = data;

  ft_result_unref(self->result);
  g_array_unref(self->findings);
  g_ptr_array_unref(self->left_out);
  g_clear_pointer(&self->uploaded, ft_result_unref);
}

void
ft_preflight_unref(FtPreflight *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

gboolean
ft_preflight_has_problem(const FtPreflight *self)
{
  return self->findings->len > 0 && !g_array_index(self->findings, FtFinding, 0).problem.is_advice;
}

void
ft_remedy_apply(const FtRemedy *self, FtRecipe **recipe)
{
  ft_recipe_add_from_text(recipe, self->setting, self->value != NULL ? self->value : "true", NULL);
}

char *
ft_describe_length(double mm)
{
  if (mm >= 999.5)
    return g_strdup_printf(_("%.2f m"), mm / 1000);
  return g_strdup_printf(_("%.*f mm"), mm < 99.95 ? 1 : 0, mm);
}
