#include "ft-test-recipe.h"
#include "ft-recipe-files.h"

FtRecipe *
ft_test_recipe(const char *settings)
{
  g_auto(GStrv) words = g_strsplit(settings, " ", -1);
  FtRecipe *recipe = ft_recipe_new();

  for (char **word = words; *word != NULL; word++) {
    g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
    g_autoptr(GError) error = NULL;

    ft_recipe_set_from_text(&recipe, parts[0], parts[1] != NULL ? parts[1] : "true", &error);
    ft_assert_no_error(error);
  }
  return recipe;
}

FtResult *
ft_test_try_recipe(FtClip *source, const char *settings, GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_test_recipe(settings);

  return ft_recipe_load_files(&recipe, NULL, error) ? ft_result_new(source, recipe, NULL, error)
                                                    : NULL;
}

FtClip *
ft_test_apply_recipe(FtClip *source, const char *settings)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtResult) result = ft_test_try_recipe(source, settings, &error);

  ft_assert_no_error(error);
  return ft_clip_ref(result->clip);
}

void
ft_test_set_joined(FtRecipe **recipe, FtClip *clip)
{
  GPtrArray *clips = g_ptr_array_new_with_free_func((GDestroyNotify)ft_clip_unref);

  g_ptr_array_add(clips, ft_clip_ref(clip));
  ft_recipe_set_loaded(recipe, "append", clips, (GDestroyNotify)g_ptr_array_unref);
}
