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

const FtFileSetting ft_file_settings[] = {
    {"retarget", load_clip, (GDestroyNotify)ft_clip_unref, .is_clip = TRUE},
    {"append", load_clip, (GDestroyNotify)ft_clip_unref, .is_clip = TRUE},
    {"map", load_map, (GDestroyNotify)ft_joint_map_free},
    {NULL},
};

gboolean
ft_recipe_targets_second_life(const FtRecipe *recipe)
{
  const char *target = ft_recipe_get_string(recipe, "retarget");

  return target != NULL && g_ascii_strcasecmp(target, FT_TARGET_SECOND_LIFE) == 0;
}

const char *
ft_recipe_get_path(const FtRecipe *recipe, const FtFileSetting *setting)
{
  if (g_str_equal(setting->name, "retarget") && ft_recipe_targets_second_life(recipe))
    return NULL;
  return ft_recipe_get_string(recipe, setting->name);
}

gboolean
ft_recipe_load_files(FtRecipe **recipe, GCancellable *cancellable, GError **error)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    const char *path = ft_recipe_get_path(*recipe, setting);

    if (path == NULL || ft_recipe_get_loaded(*recipe, setting->name) != NULL)
      continue;

    g_autoptr(GFile) file = g_file_new_for_path(path);
    FtStamp stamp = ft_file_get_stamp(file);
    gpointer loaded = setting->load(path, cancellable, error);

    if (loaded == NULL)
      return FALSE;
    ft_recipe_set_stamped(recipe, setting->name, loaded, setting->free, stamp);
  }
  return TRUE;
}

gboolean
ft_recipe_holds_files(const FtRecipe *recipe)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    if (ft_recipe_get_path(recipe, setting) != NULL &&
        ft_recipe_get_loaded(recipe, setting->name) == NULL)
      return FALSE;
  }
  return TRUE;
}

void
ft_recipe_drop_stale_files(FtRecipe **recipe)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    FtStamp stamp = ft_recipe_get_stamp(*recipe, setting->name);

    if (stamp.size < 0)
      continue;

    g_autoptr(GFile) file = g_file_new_for_path(ft_recipe_get_path(*recipe, setting));

    if (!ft_stamp_equal(stamp, ft_file_get_stamp(file)) && ft_file_can_be_read_again(file))
      ft_recipe_set(recipe, setting->name, ft_recipe_get(*recipe, setting->name));
  }
}

gboolean
ft_recipe_files_differ(const FtRecipe *a, const FtRecipe *b)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    gconstpointer x = ft_recipe_get_loaded(a, setting->name);
    gconstpointer y = ft_recipe_get_loaded(b, setting->name);

    if (x != NULL && y != NULL && x != y)
      return TRUE;
  }
  return FALSE;
}

void
ft_recipe_resolve_paths(FtRecipe **recipe, const char *folder)
{
  g_autofree char *base = g_canonicalize_filename(folder, NULL);

  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    const char *path = ft_recipe_get_path(*recipe, setting);

    if (path == NULL || g_path_is_absolute(path))
      continue;

    g_autofree char *whole = g_build_filename(base, path, NULL);
    g_autofree char *valid = g_utf8_make_valid(whole, -1);

    ft_recipe_set_string(recipe, setting->name, valid);
  }
}

FtJointMap *
ft_recipe_new_joint_map(const FtRecipe *recipe, GError **error)
{
  return ft_joint_map_new_amended(ft_recipe_get_loaded(recipe, "map"),
                                  ft_recipe_get_string(recipe, "match"), error);
}
