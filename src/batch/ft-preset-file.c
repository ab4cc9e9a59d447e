#include "ft-preset-file.h"

#include "ft-atomic-file.h"
#include "ft-error.h"

#include <glib/gi18n.h>
#include <string.h>

#define GROUP "Footing Preset"
#define MAX_BYTES ((gsize)1 << 20)

static const struct {
  const char *name;
  const char *keys;
} built_in[] = {
    {"petite", "scale=0.3\nname={name}_petite-{scale}"},
    {"half", "scale=0.5\nname={name}_half-{scale}"},
    {"giant", "scale=2\nname={name}_giant-{scale}"},
    {"game-30fps", "fps=30\nresize=whole"},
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

/* Notepad saves UTF-8 with or without a byte-order mark, UTF-16 with one, or "ANSI". */
static char *
decode(const char *bytes, gsize size, GError **error)
{
  if (g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff"))
    return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, error);
  if (!g_utf8_validate(bytes, (gssize)size, NULL))
    return g_convert(bytes, (gssize)size, "UTF-8", "WINDOWS-1252", NULL, NULL, error);
  return g_strdup(bytes + (g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0));
}

static char *
read_text(const char *path, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
  g_autofree char *bytes = g_malloc0(MAX_BYTES + 1);
  gsize size = 0;

  if (stream == NULL ||
      !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes, MAX_BYTES, &size, NULL, error))
    return NULL;
  if (size == MAX_BYTES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, _("the file is too large for a preset"));
    return NULL;
  }
  return decode(bytes, size, error);
}

/* The keys in lower case, with their values. A file without a version has the first. */
static GHashTable *
read_keys(const char *text, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  if (!g_key_file_load_from_data(file, text, -1, G_KEY_FILE_NONE, error))
    return NULL;

  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

  if (g_strv_length(groups) != 1 || g_ascii_strcasecmp(groups[0], GROUP) != 0) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("a preset has one section, called [%s]"), GROUP);
    return NULL;
  }

  g_auto(GStrv) keys = g_key_file_get_keys(file, groups[0], NULL, NULL);

  for (char **key = keys; *key != NULL; key++) {
    if (!g_hash_table_insert(values, g_ascii_strdown(*key, -1),
                             g_strchomp(g_key_file_get_value(file, groups[0], *key, NULL)))) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("%s: the key is given twice"), *key);
      return NULL;
    }
  }
  return g_steal_pointer(&values);
}

static gboolean
check_version(const char *text, GError **error)
{
  guint64 version = 1;

  if (text != NULL && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &version, error)) {
    g_prefix_error(error, "version: ");
    return FALSE;
  }
  if (version > FT_PRESET_VERSION)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("the preset needs a newer Footing: it has version %d, and this one reads %d"),
                (int)version, FT_PRESET_VERSION);
  return version <= FT_PRESET_VERSION;
}

static FtPreset *
parse(const char *text, GError **error)
{
  g_autoptr(GHashTable) values = read_keys(text, error);
  g_autoptr(FtPreset) self = ft_preset_new();
  GHashTableIter iter;
  gpointer key, value;

  /* First, since a newer version explains any key that we do not know. */
  if (values == NULL || !check_version(g_hash_table_lookup(values, "version"), error))
    return NULL;
  g_hash_table_remove(values, "version");
  g_hash_table_iter_init(&iter, values);
  while (g_hash_table_iter_next(&iter, &key, &value)) {
    if (!ft_preset_set(self, key, value, error)) {
      g_prefix_error(error, "%s: ", (const char *)key);
      return NULL;
    }
  }
  return g_steal_pointer(&self);
}

static char *
find_text(const char *name, GError **error)
{
  g_autofree char *own = ft_preset_get_path(name);

  if (find_built_in(name) != NULL)
    return g_strconcat("[" GROUP "]\n", find_built_in(name), NULL);
  if (ft_preset_check_name(name, NULL) && g_file_test(own, G_FILE_TEST_EXISTS))
    return read_text(own, error);
  if (strchr(name, G_DIR_SEPARATOR) != NULL || g_file_test(name, G_FILE_TEST_EXISTS))
    return read_text(name, error);

  g_auto(GStrv) names = ft_preset_list_names();
  g_autofree char *list = g_strjoinv(", ", names);

  g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
              _("there is no such preset or file; the presets are %s"), list);
  return NULL;
}

FtPreset *
ft_preset_load(const char *name, GError **error)
{
  g_autoptr(GError) cause = NULL;
  g_autofree char *text = find_text(name, &cause);
  FtPreset *self = text != NULL ? parse(text, &cause) : NULL;

  if (cause != NULL) {
    g_autofree char *shown = g_filename_display_name(name);

    if (cause->domain != G_IO_ERROR) {
      cause->domain = FT_ERROR;
      cause->code = FT_ERROR_VALUE;
    }
    ft_file_error_reword(&cause, shown);
    g_propagate_error(error, g_steal_pointer(&cause));
  }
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
  return g_key_file_save_to_file(file, path, error);
}
