#include "ft-recipe-files.h"

#include "ft-format.h"

static gpointer
load_clip(const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  return ft_clip_load(file, path, warnings, cancellable, error);
}

static gpointer
load_map(const char *path, GCancellable *cancellable, GError **error)
{
  return ft_joint_map_load(path, error);
}

/* The settings whose text is a path. */
static const struct {
  const char *name;
  gpointer (*load)(const char *path, GCancellable *cancellable, GError **error);
  GDestroyNotify free;
} files[] = {
    {"retarget", load_clip, (GDestroyNotify)ft_clip_unref},
    {"append", load_clip, (GDestroyNotify)ft_clip_unref},
    {"map", load_map, (GDestroyNotify)ft_joint_map_free},
};

gboolean
ft_recipe_targets_second_life(const FtRecipe *recipe)
{
  const char *target = ft_recipe_get_string(recipe, "retarget");

  return target != NULL && g_ascii_strcasecmp(target, FT_TARGET_SECOND_LIFE) == 0;
}

static const char *
get_path(const FtRecipe *recipe, const char *name)
{
  if (g_str_equal(name, "retarget") && ft_recipe_targets_second_life(recipe))
    return NULL;
  return ft_recipe_get_string(recipe, name);
}

gboolean
ft_recipe_load_files(FtRecipe **recipe, GCancellable *cancellable, GError **error)
{
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    const char *path = get_path(*recipe, files[i].name);

    if (path == NULL || ft_recipe_get_loaded(*recipe, files[i].name) != NULL)
      continue;

    gpointer loaded = files[i].load(path, cancellable, error);

    if (loaded == NULL)
      return FALSE;
    ft_recipe_set_loaded(recipe, files[i].name, loaded, files[i].free);
  }
  return TRUE;
}

void
ft_recipe_resolve_paths(FtRecipe **recipe, const char *folder)
{
  g_autofree char *base = g_canonicalize_filename(folder, NULL);

  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    const char *path = get_path(*recipe, files[i].name);

    if (path == NULL || g_path_is_absolute(path))
      continue;

    g_autofree char *whole = g_build_filename(base, path, NULL);
    g_autofree char *valid = g_utf8_make_valid(whole, -1);

    ft_recipe_set_string(recipe, files[i].name, valid);
  }
}

FtJointMap *
ft_recipe_new_joint_map(const FtRecipe *recipe, GError **error)
{
  return ft_joint_map_new_amended(ft_recipe_get_loaded(recipe, "map"),
                                  ft_recipe_get_string(recipe, "match"), error);
}
