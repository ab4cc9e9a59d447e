#include "ft-fix.h"

#include <glib/gi18n.h>

/* The size that the result would fit at a scale of 1. */
static double
get_unscaled_size(const FtVerdict *verdict)
{
  const FtResult *result = verdict->result;
  double size = ft_result_get_unscaled_size(result);

  return verdict->made_for > 0 ? size * verdict->made_for / result->source_avatar.size : size;
}

/* The scale that makes the clip fit the avatar, or 0 if it does already. */
static double
find_matching_scale(const FtVerdict *verdict)
{
  const FtResult *result = verdict->result;
  const FtSetting *setting = ft_setting_find("scale");
  double scale =
      CLAMP(result->avatar.size / get_unscaled_size(verdict), setting->minimum, setting->maximum);

  /* An avatar whose size was never set follows the clip. */
  if (ft_recipe_get(result->recipe, "avatar") == NULL ||
      fabs(scale / ft_recipe_get_number(result->recipe, "scale") - 1) < 1e-6)
    return 0;
  return scale;
}

gboolean
ft_fix_exists(const FtVerdict *verdict)
{
  if (!ft_verdict_has_fault(verdict) || !ft_result_can_apply(verdict->result, "ground", NULL))
    return FALSE;
  return !ft_recipe_get_flag(verdict->result->recipe, "ground") || verdict->from_offset != 0 ||
         find_matching_scale(verdict) > 0;
}

char *
ft_fix_describe(const FtVerdict *verdict)
{
  g_autoptr(GError) error = NULL;
  double scale = find_matching_scale(verdict);

  if (!ft_verdict_has_fault(verdict))
    return NULL;
  if (!ft_result_can_apply(verdict->result, "ground", &error))
    return g_strdup_printf(_("This cannot be fixed: %s."), error->message);
  if (!ft_fix_exists(verdict))
    return g_strdup(_("The clip is already kept as near the floor as it smoothly can be."));
  if (verdict->made_for > 0)
    return g_strdup_printf(_("Treat the clip as made for size %.2f, and keep it on the floor if it "
                             "is still off."),
                           verdict->made_for);
  if (scale > 0)
    return g_strdup_printf(_("Scale the clip to %.2f to fit the avatar, and keep it on the floor "
                             "if it is still off."),
                           scale);
  if (verdict->from_offset != 0)
    return g_strdup(_("Reset the height, and keep the clip on the floor if it is still off."));
  return g_strdup(_("Raise and lower the hips to keep the body on the floor. Jumps are kept."));
}

/* Turns grounding on if the recipe leaves a fault. */
static gboolean
ground_if_needed(FtClip *source, FtRecipe **recipe, const FtVerdict *before,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr(FtResult) result = ft_result_new(source, *recipe, cancellable, error);

  if (result == NULL)
    return FALSE;

  double tolerance = before->tolerance * result->avatar.size / before->result->avatar.size;
  g_autoptr(FtVerdict) after = ft_verdict_new(result, 1000 * tolerance, cancellable);

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  if (ft_verdict_has_fault(after))
    ft_recipe_set_flag(recipe, "ground", TRUE);
  return TRUE;
}

FtRecipe *
ft_fix_floor(FtClip *source, const FtVerdict *verdict, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(verdict->result->recipe);
  FtVec3 up = ft_up_get_vector(ft_clip_get_info(verdict->result->unturned)->up);
  double scale = find_matching_scale(verdict);

  if (!ft_verdict_has_fault(verdict))
    return g_steal_pointer(&recipe);
  if (!ft_result_can_apply(verdict->result, "ground", error))
    return NULL;

  if (verdict->made_for > 0)
    ft_recipe_set_number(&recipe, "made-for", verdict->made_for);
  if (scale > 0)
    ft_recipe_set_number(&recipe, "scale", scale);
  /* The avatar follows the scale again, or the next size would be grounded for this one. */
  if (fabs(get_unscaled_size(verdict) * ft_recipe_get_number(recipe, "scale") /
               verdict->result->avatar.size -
           1) < 1e-6)
    ft_recipe_set(&recipe, "avatar", NULL);
  /* The offset comes after grounding, and would lift the body off the floor again. */
  ft_recipe_set_vector(&recipe, "offset",
                       ft_vec3_flatten(ft_recipe_get_vector(recipe, "offset"), up));
  if (!ground_if_needed(source, &recipe, verdict, cancellable, error))
    return NULL;
  return g_steal_pointer(&recipe);
}
