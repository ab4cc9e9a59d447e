#include "ft-key-file.h"

#include "ft-atomic-file.h"
#include "ft-error.h"

#include <glib/gi18n.h>

#define MAX_BYTES ((gsize)1 << 20)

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

char *
ft_key_file_read(const char *path, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
  g_autofree char *bytes = g_malloc0(MAX_BYTES + 1);
  gsize size = 0;

  if (stream == NULL ||
      !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes, MAX_BYTES, &size, NULL, error))
    return NULL;
  if (size == MAX_BYTES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE,
                        _("the file is too large to hold settings"));
    return NULL;
  }
  return decode(bytes, size, error);
}

static GHashTable *
read_keys(const char *text, const char *group, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  if (!g_key_file_load_from_data(file, text, -1, G_KEY_FILE_NONE, error))
    return NULL;

  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

  if (g_strv_length(groups) != 1 || g_ascii_strcasecmp(groups[0], group) != 0) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("the file must have one section, called [%s]"),
                group);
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
check_version(const char *text, int newest, GError **error)
{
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
