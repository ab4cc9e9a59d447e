#include "ft-recipe-files.h"

#include "ft-character.h"
#include "ft-readers.h"

static gpointer
load_clip(const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(*paths);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  return ft_clip_load(file, *paths, warnings, cancellable, error);
}

static gpointer
load_clips(const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) clips = g_ptr_array_new_with_free_func((GDestroyNotify)ft_clip_unref);

  for (; *paths != NULL; paths++) {
    FtClip *clip = load_clip(paths, cancellable, error);

    if (clip == NULL)
      return NULL;
    g_ptr_array_add(clips, clip);
  }
  return g_steal_pointer(&clips);
}

static const FtClip *
get_only_clip(gconstpointer clip, int index)
{
  return clip;
}

static const FtClip *
get_listed_clip(gconstpointer clips, int index)
{
  return ((const GPtrArray *)clips)->pdata[index];
}

static gpointer
load_character(const char *const *paths, GCancellable *cancellable, GError **error)
{
  return ft_character_load(paths, cancellable, error);
}

static gpointer
load_map(const char *const *paths, GCancellable *cancellable, GError **error)
{
  return ft_joint_map_load(*paths, error);
}

const FtFileSetting ft_file_settings[] = {
    {"retarget", load_clip, (GDestroyNotify)ft_clip_unref, get_only_clip},
    {"character", load_character, (GDestroyNotify)ft_clip_unref},
    {"append", load_clips, (GDestroyNotify)g_ptr_array_unref, get_listed_clip},
    {"partner", load_clip, (GDestroyNotify)ft_clip_unref, get_only_clip},
    {"map", load_map, (GDestroyNotify)ft_joint_map_free},
    {NULL},
};

static gboolean
names_second_life(const FtRecipe *recipe)
{
  const char *target = ft_recipe_get_string(recipe, "retarget");

  return target != NULL && g_ascii_strcasecmp(target, FT_TARGET_SECOND_LIFE) == 0;
}

const FtSkin *
ft_recipe_get_mesh_body(const FtRecipe *recipe)
{
  const FtClip *character = ft_recipe_get_loaded(recipe, "character");

  return ft_character_is_mesh_body(character) ? ft_clip_get_info(character)->skin : NULL;
}

gboolean
ft_recipe_targets_second_life(const FtRecipe *recipe)
{
  return names_second_life(recipe) || ft_recipe_get_mesh_body(recipe) != NULL;
}

FtClip *
ft_recipe_get_target(const FtRecipe *recipe)
{
  FtClip *character = ft_recipe_get_loaded(recipe, "character");

  return character != NULL && !ft_character_is_mesh_body(character)
             ? character
             : ft_recipe_get_loaded(recipe, "retarget");
}

GStrv
ft_recipe_list_paths(const FtRecipe *recipe, const FtFileSetting *setting)
{
  GVariant *value = ft_recipe_get(recipe, setting->name);

  if (value == NULL || (g_str_equal(setting->name, "retarget") && names_second_life(recipe)))
    return NULL;
  return ft_setting_list_paths(ft_setting_find(setting->name), value);
}

void
ft_recipe_set_paths(FtRecipe **recipe, const FtFileSetting *file_setting, const char *const *paths)
{
  const FtSetting *setting = ft_setting_find(file_setting->name);
  GVariant *old = ft_recipe_get(*recipe, setting->name);

  if (setting->type != FT_SETTING_CLIPS) {
    g_autofree char *text = setting->lists_paths ? ft_paths_join(paths) : g_strdup(*paths);

    ft_recipe_set_string(recipe, setting->name, text);
    return;
  }

  GPtrArray *entries = ft_entries_unpack(NULL);

  for (int i = 0; paths[i] != NULL; i++) {
    FtJoinedClip entry = ft_joined_clip_get(old, i);

    entry.path = paths[i];
    ft_entries_add(entries, ft_joined_clip_pack(entry));
  }
  ft_recipe_set(recipe, setting->name, ft_entries_pack(entries));
}

FtStamp
ft_paths_get_stamp(const char *const *paths)
{
  FtStamp all = {0};

  for (; *paths != NULL; paths++) {
    g_autoptr(GFile) file = g_file_new_for_path(*paths);
    FtStamp stamp = ft_file_get_stamp(file);

    if (stamp.size < 0)
      return stamp;
    all = (FtStamp){all.size + stamp.size, MAX(all.modified, stamp.modified)};
  }
  return all;
}

gboolean
ft_recipe_load_files(FtRecipe **recipe, GCancellable *cancellable, GError **error)
{
  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    g_auto(GStrv) paths = ft_recipe_list_paths(*recipe, setting);

    if (paths == NULL || ft_recipe_get_loaded(*recipe, setting->name) != NULL)
      continue;

    FtStamp stamp = ft_paths_get_stamp((const char *const *)paths);
    gpointer loaded = setting->load((const char *const *)paths, cancellable, error);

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
    g_auto(GStrv) paths = ft_recipe_list_paths(recipe, setting);

    if (paths != NULL && ft_recipe_get_loaded(recipe, setting->name) == NULL)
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

    g_auto(GStrv) paths = ft_recipe_list_paths(*recipe, setting);
    g_autoptr(GFile) first = g_file_new_for_path(*paths);

    if (!ft_stamp_equal(stamp, ft_paths_get_stamp((const char *const *)paths)) &&
        ft_file_can_be_read_again(first))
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

/* Returns whether it was relative. */
static gboolean
resolve_path(char **path, const char *base)
{
  if (g_path_is_absolute(*path))
    return FALSE;

  g_autofree char *whole = g_build_filename(base, *path, NULL);

  g_free(*path);
  *path = g_utf8_make_valid(whole, -1);
  return TRUE;
}

void
ft_recipe_resolve_paths(FtRecipe **recipe, const char *folder)
{
  g_autofree char *base = g_canonicalize_filename(folder, NULL);

  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    g_auto(GStrv) paths = ft_recipe_list_paths(*recipe, setting);
    gboolean is_changed = FALSE;

    for (char **path = paths; paths != NULL && *path != NULL; path++)
      is_changed |= resolve_path(path, base);
    if (is_changed)
      ft_recipe_set_paths(recipe, setting, (const char *const *)paths);
  }
}

void
ft_recipe_change_target(FtRecipe **recipe, const char *setting, const FtRecipe *choice)
{
  gboolean is_character = g_str_equal(setting, "character");

  ft_recipe_copy_setting(recipe, choice, setting);
  if ((is_character && ft_recipe_get(choice, setting) == NULL) ||
      (ft_recipe_get_mesh_body(*recipe) != NULL &&
       g_strcmp0(ft_recipe_get_string(*recipe, "retarget"), FT_TARGET_SECOND_LIFE) == 0))
    return;
  ft_recipe_set(recipe, is_character ? "retarget" : "character", NULL);
}

FtJointMap *
ft_recipe_new_joint_map(const FtRecipe *recipe, GError **error)
{
  return ft_joint_map_new_amended(ft_recipe_get_loaded(recipe, "map"),
                                  ft_recipe_get_string(recipe, "match"), error);
}
