/* Several paths as the text of one setting. */
#include "ft-entries.h"

GStrv
ft_paths_split(const char *text)
{
  g_auto(GStrv) parts = g_strsplit(text, ";", -1);
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

  for (char **part = parts; *part != NULL; part++) {
    g_autoptr(GString) path = g_string_new(g_strstrip(*part));

    g_string_replace(path, "%3B", ";", 0);
    if (path->len > 0)
      g_strv_builder_add(paths, path->str);
  }
  return g_strv_builder_end(paths);
}

char *
ft_paths_join(const char *const *paths)
{
  GString *text = g_string_new(NULL);

  for (; *paths != NULL; paths++) {
    g_autoptr(GString) path = g_string_new(*paths);

    g_string_replace(path, ";", "%3B", 0);
    g_string_append_printf(text, "%s%s", text->len > 0 ? ";" : "", path->str);
  }
  return g_string_free(text, FALSE);
}

GStrv
ft_setting_list_paths(const FtSetting *self, GVariant *value)
{
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

  if (self->type == FT_SETTING_CLIPS) {
    for (int i = 0; i < ft_entries_count(value); i++)
      g_strv_builder_add(paths, ft_joined_clip_get(value, i).path);
    return g_strv_builder_end(paths);
  }

  const char *text = g_variant_get_string(value, NULL);
  g_auto(GStrv) parts = self->lists_paths ? ft_paths_split(text) : NULL;

  if (parts != NULL && *parts != NULL)
    return g_steal_pointer(&parts);
  g_strv_builder_add(paths, text);
  return g_strv_builder_end(paths);
}

char *
ft_paths_describe(const char *text)
{
  g_auto(GStrv) paths = ft_paths_split(text);

  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *whole = *path;

    *path = g_filename_display_basename(whole);
  }
  return g_strjoinv(" + ", paths);
}
