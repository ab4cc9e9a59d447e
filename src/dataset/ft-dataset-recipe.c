#include "ft-dataset-recipe.h"

#include "ft-error.h"

#include <glib/gi18n.h>

#define FLOOR_SETTINGS "ground", "lock-feet", "level", "fix"

static gboolean
has_any(const FtRecipe *recipe, const char *const *settings)
{
  g_autoptr(FtRecipe) part = ft_recipe_select(recipe, settings);

  return !ft_recipe_is_empty(part);
}

/* A dataset holds figures, as a CSV does. Unless the recipe is about an avatar, they are the files'
 * own, which is what pybvh would store. */
FtPreset *
ft_dataset_preset_new(const FtPreset *given)
{
  static const char *const for_avatars[] = {"scale", "avatar",       "made-for",
                                            "body",  FLOOR_SETTINGS, NULL};
  FtPreset *preset = ft_preset_copy(given);
  g_autoptr(FtRecipe) whole = ft_preset_get_recipe(preset, 0);

  g_array_set_size(preset->scales, 1);
  /* The dataset resamples by its own rule, after the recipe. */
  ft_recipe_set(&preset->recipe, "fps", NULL);
  ft_recipe_set_format(&preset->recipe, ft_format_find("csv"));
  if (!has_any(whole, for_avatars))
    ft_recipe_set_string(&preset->recipe, "body", ft_file_body.name);
  return preset;
}

gboolean
ft_batch_seeks_floor(const FtBatch *batch)
{
  for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++) {
    if (has_any(ft_batch_get_job(batch, i)->recipe, (const char *[]){FLOOR_SETTINGS, NULL}))
      return TRUE;
  }
  return FALSE;
}

/* The contact rule looks for feet that stand still, and on the spot none do. */
gboolean
ft_dataset_recipe_check(const FtRecipe *recipe, const FtDatasetOptions *options, GError **error)
{
  if (!options->has_contacts || !ft_recipe_get_flag(recipe, "in-place"))
    return TRUE;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_USAGE,
                      _("foot contacts cannot be found once clips are kept in place, because "
                        "planted feet then move"));
  return FALSE;
}
