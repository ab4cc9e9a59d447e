#include "ft-explain.h"

#include "ft-slider-row.h"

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
