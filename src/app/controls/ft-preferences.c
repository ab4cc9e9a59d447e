#include "ft-preferences.h"

#include "config.h"
#include "ft-program.h"

/* Ours come first, so that an install works in a prefix that XDG_DATA_DIRS does not list. */
static GSettingsSchema *
find_schema(void)
{
  g_autofree char *folder = ft_program_find_folder(SCHEMADIR, "data");
  GSettingsSchemaSource *system = g_settings_schema_source_get_default();
  GSettingsSchemaSource *own =
      g_settings_schema_source_new_from_directory(folder, system, FALSE, NULL);
  GSettingsSchema *schema =
      g_settings_schema_source_lookup(own != NULL ? own : system, APP_ID, TRUE);

  if (schema == NULL)
    g_error("The settings schema is not installed. Run: glib-compile-schemas %s", folder);
  g_clear_pointer(&own, g_settings_schema_source_unref);
  return schema;
}

GSettings *
ft_preferences_get(void)
{
  static GSettings *settings;

  if (settings == NULL) {
    g_autoptr(GSettingsSchema) schema = find_schema();

    settings = g_settings_new_full(schema, NULL, NULL);
  }
  return settings;
}

void
ft_preferences_keep(gpointer object, const char *property)
{
  g_settings_bind(ft_preferences_get(), property, object, property,
                  G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET |
                      G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void
unmap_cb(GtkWindow *window, const char *name)
{
  g_autofree char *size_key = g_strconcat(name, "-size", NULL);
  g_autofree char *maximized_key = g_strconcat(name, "-maximized", NULL);
  int width = 0, height = 0;

  gtk_window_get_default_size(window, &width, &height);
  g_settings_set(ft_preferences_get(), size_key, "(ii)", width, height);
  g_settings_set_boolean(ft_preferences_get(), maximized_key, gtk_window_is_maximized(window));
}

void
ft_preferences_keep_size(GtkWindow *window, const char *name)
{
  g_autofree char *size_key = g_strconcat(name, "-size", NULL);
  g_autofree char *maximized_key = g_strconcat(name, "-maximized", NULL);
  int width = 0, height = 0;

  g_settings_get(ft_preferences_get(), size_key, "(ii)", &width, &height);
  gtk_window_set_default_size(window, MAX(width, 1), MAX(height, 1));
  if (g_settings_get_boolean(ft_preferences_get(), maximized_key))
    gtk_window_maximize(window);
  /* Not on each change, which would write to the disk all through a resize. */
  g_signal_connect(window, "unmap", G_CALLBACK(unmap_cb), (gpointer)g_intern_string(name));
}
