#include "ft-preset-file.h"

#include "ft-error.h"
#include "ft-key-file.h"
#include "ft-path-text.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>
#include <string.h>

#define GROUP "Footing Preset"

static const struct {
  const char *name;
  const char *title;
  const char *keys;
} built_in[] = {
    {"petite", N_("Petite"), "scale=0.3\nname={name}_petite-{scale}"},
    {"half", N_("Half Size"), "scale=0.5\nname={name}_half-{scale}"},
    {"giant", N_("Giant"), "scale=2\nname={name}_giant-{scale}"},
    {"game-30fps", N_("Game at 30 fps"), "fps=30\nresize=whole"},
    {"second-life", N_("Second Life"),
     "retarget=second-life\nadd-reference=true\nmax-fps=30\nface-forward=true\nground=true"},
};

static const char *
find_built_in(const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
    if (g_ascii_strcasecmp(built_in[i].name, name) == 0)
      return built_in[i].keys;
  }
  return NULL;
}

const char *
ft_preset_get_title(const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
    if (g_str_equal(built_in[i].name, name))
      return _(built_in[i].title);
  }
  return name;
}

static char *
get_folder(void)
{
  return g_build_filename(g_get_user_config_dir(), "footing", "presets", NULL);
}

char *
ft_preset_get_path(const char *name)
{
  g_autofree char *folder = get_folder();

  return g_strconcat(folder, G_DIR_SEPARATOR_S, name, FT_PRESET_ENDING, NULL);
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return g_utf8_collate(*(const char *const *)a, *(const char *const *)b);
}

char **
ft_preset_list_names(void)
{
  g_autofree char *path = get_folder();
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  GPtrArray *names = g_ptr_array_new();

  for (const char *entry; folder != NULL && (entry = g_dir_read_name(folder)) != NULL;) {
    if (!g_str_has_suffix(entry, FT_PRESET_ENDING))
      continue;

    g_autofree char *name = g_strndup(entry, strlen(entry) - strlen(FT_PRESET_ENDING));

    if (ft_preset_check_name(name, NULL))
      g_ptr_array_add(names, g_steal_pointer(&name));
  }
  g_ptr_array_sort(names, compare_names);
  for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
    g_ptr_array_insert(names, (int)i, g_strdup(built_in[i].name));
  g_ptr_array_add(names, NULL);
  return (char **)g_ptr_array_free(names, FALSE);
}

gboolean
ft_preset_check_name(const char *name, GError **error)
{
  const char *cause = NULL;

  if (*name == '\0' || *name == '.' || strpbrk(name, "/\\") || !g_utf8_validate(name, -1, NULL))
    cause = _("a name cannot be empty, start with a dot or hold a slash");
  else if (find_built_in(name) != NULL)
    cause = _("a built-in preset has that name");
  if (cause != NULL)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, cause);
  return cause == NULL;
}

/* Names may hold quotes and "#", but no saved path starts with the quote that Windows puts round a
 * copied one. */
static char *
read_value(const char *key, const char *typed)
{
  const FtSetting *setting = ft_setting_find(key);
  gboolean is_text = setting == NULL ? g_str_equal(key, "name")
                                     : setting->type == FT_SETTING_TEXT ||
                                           setting->type == FT_SETTING_CORRECTIONS ||
                                           setting->type == FT_SETTING_EDITS ||
                                           setting->type == FT_SETTING_CLIPS;
  gboolean is_path = is_text && setting != NULL && strstr(setting->placeholder, "FILE") != NULL;

  return !is_text || (is_path && *typed == '"') ? ft_key_file_unwrap(typed) : g_strdup(typed);
}

static FtPreset *
parse(const char *text, GError **error)
{
  g_autoptr(GHashTable) values = ft_key_file_parse(text, GROUP, FT_PRESET_VERSION, error);
  g_autoptr(FtPreset) self = ft_preset_new();
  GHashTableIter iter;
  gpointer key, typed;

  if (values == NULL)
    return NULL;
  g_hash_table_iter_init(&iter, values);
  while (g_hash_table_iter_next(&iter, &key, &typed)) {
    g_autofree char *value = read_value(key, typed);

    if (*value != '\0' && !ft_preset_set(self, key, value, error)) {
      g_prefix_error(error, "%s: ", (const char *)key);
      return NULL;
    }
  }
  return g_steal_pointer(&self);
}

/* The files that it names are found from its own folder. */
static FtPreset *
read_file(const char *path, GError **error)
{
  g_autofree char *text = ft_key_file_read(path, error);
  g_autofree char *folder = g_path_get_dirname(path);
  FtPreset *self = text != NULL ? parse(text, error) : NULL;

  if (self == NULL)
    return NULL;
  ft_recipe_resolve_paths(&self->recipe, folder);
  self->path = g_strdup(path);
  return self;
}

static FtPreset *
find(const char *name, GError **error)
{
  g_autofree char *own = ft_preset_get_path(name);

  if (find_built_in(name) != NULL) {
    g_autofree char *text = g_strconcat("[" GROUP "]\n", find_built_in(name), NULL);

    return parse(text, error);
  }
  if (ft_preset_check_name(name, NULL) && g_file_test(own, G_FILE_TEST_EXISTS))
    return read_file(own, error);
  if (strpbrk(name, FT_SLASHES) != NULL || g_file_test(name, G_FILE_TEST_EXISTS))
    return read_file(name, error);

  g_auto(GStrv) names = ft_preset_list_names();
  g_autofree char *list = g_strjoinv(", ", names);

  g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
              _("there is no such preset or file; the presets are %s"), list);
  return NULL;
}

FtPreset *
ft_preset_load(const char *name, GError **error)
{
  FtPreset *self = find(name, error);

  if (self == NULL)
    ft_key_file_reword_error(error, name);
  return self;
}

gboolean
ft_preset_save(const FtPreset *self, const char *name, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autofree char *folder = get_folder();
  g_autofree char *path = ft_preset_get_path(name);
  const char *key = NULL;

  if (!ft_preset_check_name(name, error))
    return FALSE;
  g_key_file_set_integer(file, GROUP, "version", FT_PRESET_VERSION);
  for (guint i = 0; (key = ft_preset_get_key(i)) != NULL; i++) {
    g_autofree char *value = ft_preset_print(self, key);

    if (value != NULL)
      g_key_file_set_value(file, GROUP, key, value);
  }
  /* If this fails, so does saving, with the better message. */
  g_mkdir_with_parents(folder, 0700);
  return ft_key_file_save(file, path, error);
}
