#include "ft-explain.h"

#include "ft-slider-row.h"

#include <glib/gi18n.h>

char *
ft_make_sentence(const char *message)
{
  char first[8] = "";

  if (*message == '\0')
    return g_strdup("");
  g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(message)), first);
  return g_strconcat(first, g_utf8_next_char(message), NULL);
}

void
ft_row_explain(gpointer row, const GError *error, const char *subtitle)
{
  g_autofree char *reason = error != NULL ? ft_make_sentence(error->message) : NULL;

  /* The reason may quote a joint's name. */
  adw_preferences_row_set_use_markup(row, FALSE);
  if (FT_IS_SLIDER_ROW(row)) {
    ft_slider_row_set_obstacle(row, reason);
    g_object_set(row, "subtitle", subtitle, NULL);
    return;
  }

  /* Only the control is greyed out, so that the reason stays easy to read. */
  GtkWidget *control = adw_action_row_get_activatable_widget(row);

  gtk_widget_set_sensitive(control != NULL ? control : row, error == NULL);
  adw_action_row_set_subtitle(row, error != NULL ? reason : subtitle);
}

void
ft_menu_append_text(GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr(GString) label = g_string_new(text);

  /* A lone underscore would mark a mnemonic. */
  g_string_replace(label, "_", "__", 0);

  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);

  g_menu_item_set_action_and_target_value(item, action, target);
  g_menu_append_item(menu, item);
}

void
ft_info_bar_name_close_button(GtkWidget *bar)
{
  GtkWidget *button = bar;

  while (button != NULL && !GTK_IS_BUTTON(button))
    button = gtk_widget_get_last_child(button);
  if (button != NULL)
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Dismiss"), -1);
}
