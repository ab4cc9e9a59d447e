#include "ft-error.h"
#include "ft-preflight-parts.h"
#include "ft-recipe-files.h"
#include "ft-step.h"

#include <glib/gi18n.h>

FtSlRoute
ft_preflight_get_route(const FtResult *result, const FtFormat *format)
{
  gboolean is_anim = format != NULL ? format == ft_format_find("anim")
                                    : ft_sl_animation_of(result->source) != NULL;

  return is_anim ? FT_SL_VIA_ANIM : FT_SL_VIA_BVH;
}

gboolean
ft_preflight_applies(const FtResult *result)
{
  return result->avatar.body == FT_BODY_SECOND_LIFE ||
         ft_recipe_get_choice(result->recipe, "body") == FT_BODY_SECOND_LIFE;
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

static FtPreflight *
inspect(FtResult *result, FtSlRoute route, gboolean suggests_rate, GCancellable *cancellable)
{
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

  gboolean takes_joints = ft_preflight_check_joints(self, survey);

  if (ft_preflight_check_motion(self, survey) && takes_joints)
    ft_preflight_check_keys(self, survey, suggests_rate, cancellable);
  ft_preflight_check_rate(self);
  g_array_sort(self->findings, compare_weight);
  return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&self);
}

FtPreflight *
ft_preflight_new(FtResult *result, FtSlRoute route, GCancellable *cancellable)
{
  return inspect(result, route, TRUE, cancellable);
}

FtResult *
ft_preflight_as_uploaded(FtResult *result, FtSlRoute route, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr(FtPreflight) self = inspect(result, route, FALSE, cancellable);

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

void
ft_preflight_warn(const FtResult *result, const FtFormat *format, FtWarnings *warnings,
                  GCancellable *cancellable)
{
  g_autofree char *settings = ft_sl_settings_list(result->recipe);

  if (settings != NULL && format != ft_format_find("anim"))
    ft_warn(warnings, "settings-lost",
            _("only a .anim holds upload settings, so these are not saved: %s"), settings);
  if (format != ft_format_find("bvh") || !ft_recipe_targets_second_life(result->recipe))
    return;

  g_autoptr(FtSlSurvey) survey = ft_sl_survey_new(result->clip, FT_SL_VIA_BVH, cancellable, NULL);

  if (survey == NULL)
    return;
  if (survey->duration > FT_SL_MAX_SECONDS)
    ft_warn(warnings, "too-long",
            _("the clip lasts %.2f s, and Second Life refuses more than "
              "60 s; trim it"),
            fmax(survey->duration, FT_SL_MAX_SECONDS + 0.01));
  if (survey->first_far >= 0)
    ft_warn(warnings, "too-far",
            _("the hips go %.2f m, and from frame %d Second Life stops "
              "them at its limit of 5 m"),
            survey->reach.at[ft_vec3_main_axis(survey->reach)], survey->first_far);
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
  ft_recipe_set_from_text(recipe, self->setting, self->value != NULL ? self->value : "true", NULL);
}

char *
ft_describe_length(double mm)
{
  if (mm >= 999.5)
    return g_strdup_printf(_("%.2f m"), mm / 1000);
  return g_strdup_printf(_("%.*f mm"), mm < 99.95 ? 1 : 0, mm);
}
