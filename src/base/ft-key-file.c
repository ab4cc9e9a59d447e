#include "ft-key-file.h"

#include "ft-atomic-file.h"
#include "ft-error.h"
#include "ft-small-file.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_MIB 1

char *
ft_key_file_read(const char *path, GError **error)
{
  return ft_small_file_read_text(path, MAX_MIB, error);
}

char *
ft_key_file_unwrap(const char *typed)
{
  const char *quote = *typed == '"' ? strrchr(typed + 1, '"') : NULL;
  char *value = g_strdup(typed);

  for (char *at = value + (quote != NULL ? quote - typed : 0); *at != '\0'; at++) {
    if (g_ascii_isspace(at[0]) && at[1] == '#' && g_ascii_isspace(at[2])) {
      *at = '\0';
      break;
    }
  }

  gsize length = strlen(g_strchomp(value));

  if (quote == typed + length - 1) {
    memmove(value, value + 1, length - 2);
    value[length - 2] = '\0';
  }
  return value;
}

static GHashTable *
read_keys(const char *text, const char *group, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  /* In Windows' own files of this kind, a comment starts with a semicolon. */
  g_autoptr(GRegex) comment = g_regex_new("^[ \t]*+;", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal(comment, text, -1, 0, "#", 0, error);

  if (plain == NULL || !g_key_file_load_from_data(file, plain, -1, G_KEY_FILE_NONE, error))
    return NULL;

  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

  if (g_strv_length(groups) != 1 || g_ascii_strcasecmp(groups[0], group) != 0) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("the file must have one section, called [%s]"),
                group);
    return NULL;
  }

  g_auto(GStrv) keys = g_key_file_get_keys(file, groups[0], NULL, NULL);

  for (char **key = keys; *key != NULL; key++) {
    char *typed = g_strchomp(g_key_file_get_value(file, groups[0], *key, NULL));

    if (!g_hash_table_insert(values, g_ascii_strdown(*key, -1), typed)) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("%s: the key is given twice"), *key);
      return NULL;
    }
  }
  return g_steal_pointer(&values);
}

static gboolean
check_version(const char *typed, int newest, GError **error)
{
  g_autofree char *text = typed != NULL ? ft_key_file_unwrap(typed) : NULL;
  guint64 version = 1;

  if (text != NULL && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &version, error)) {
    g_prefix_error(error, "version: ");
    return FALSE;
  }
  if ((int)version > newest)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("the file needs a newer Footing: it has version %d, and this one reads %d"),
                (int)version, newest);
  return (int)version <= newest;
}

GHashTable *
ft_key_file_parse(const char *text, const char *group, int newest_version, GError **error)
{
  g_autoptr(GHashTable) values = read_keys(text, group, error);

  if (values == NULL ||
      !check_version(g_hash_table_lookup(values, "version"), newest_version, error))
    return NULL;
  g_hash_table_remove(values, "version");
  return g_steal_pointer(&values);
}

void
ft_key_file_reword_error(GError **error, const char *path)
{
  g_autofree char *shown = g_filename_display_name(path);

  if (error == NULL || *error == NULL)
    return;
  if ((*error)->domain != G_IO_ERROR) {
    (*error)->domain = FT_ERROR;
    (*error)->code = FT_ERROR_VALUE;
  }
  ft_file_error_reword(error, shown);
}

gboolean
ft_key_file_save(GKeyFile *self, const char *path, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtAtomicFile) output = ft_atomic_file_open(file, NULL, error);
  g_autofree char *text = g_key_file_to_data(self, NULL, NULL);

  if (output != NULL &&
      g_output_stream_write_all(ft_atomic_file_get_stream(output), text, strlen(text), NULL, NULL,
                                error) &&
      ft_atomic_file_commit(output, NULL, error))
    return TRUE;
  ft_key_file_reword_error(error, path);
  return FALSE;
}
