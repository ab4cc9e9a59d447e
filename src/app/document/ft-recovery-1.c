#include "ft-recovery-1.h"

#include "ft-error.h"
#include "ft-key-file.h"

#include <glib/gi18n.h>

static gboolean
parse_key(FtRecipe **recipe, FtStamp *stamp, const char *key, const char *value, GError **error)
{
  g_autofree char *text = g_uri_unescape_string(value, NULL);

  if (g_str_equal(key, "source"))
    return g_uri_is_valid(value, G_URI_FLAGS_ENCODED, error);
  if (g_str_equal(key, "source-size"))
    return g_ascii_string_to_signed(value, 10, -1, G_MAXINT64, &stamp->size, error);
  if (g_str_equal(key, "source-modified"))
    return g_ascii_string_to_signed(value, 10, G_MININT64, G_MAXINT64, &stamp->modified, error);
  if (ft_setting_find(key) != NULL)
    return ft_recipe_set_from_text(recipe, key, text != NULL ? text : value, error);
  g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, _("there is no such setting"));
  return FALSE;
}

FtProjectFile *
ft_recovery_parse_version_1(const char *text, GError **error)
{
  g_autoptr(GHashTable) values = ft_key_file_parse(text, "Footing Recovery", 1, error);
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  FtStamp stamp = {0};
  GHashTableIter iter;
  gpointer key, value;

  if (values == NULL)
    return NULL;
  g_hash_table_iter_init(&iter, values);
  while (g_hash_table_iter_next(&iter, &key, &value)) {
    if (!parse_key(&recipe, &stamp, key, value, error)) {
      g_prefix_error(error, "%s: ", (const char *)key);
      return NULL;
    }
  }
  if (!g_hash_table_contains(values, "source")) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, _("the file does not name its clip"));
    return NULL;
  }

  g_autoptr(FtProject) project = ft_project_new(recipe);
  g_autoptr(GFile) source = g_file_new_for_uri(g_hash_table_lookup(values, "source"));
  FtProjectFile *self = ft_project_file_new(project, source);

  self->stamp = stamp;
  return self;
}
