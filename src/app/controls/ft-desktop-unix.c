#include "ft-desktop.h"

void
ft_desktop_set_up(GApplication *application)
{
}

static void
shown_cb(GObject *window, GAsyncResult *result, gpointer data)
{
  void (*failed)(GtkWindow *) = data;

  if (!gtk_show_uri_full_finish(GTK_WINDOW(window), result, NULL) &&
      gtk_widget_get_visible(GTK_WIDGET(window)))
    failed(GTK_WINDOW(window));
}

void
ft_desktop_show(GtkWindow *window, GFile *file, void (*failed)(GtkWindow *window))
{
  g_autofree char *uri = g_file_get_uri(file);

  gtk_show_uri_full(window, uri, GDK_CURRENT_TIME, NULL, shown_cb, failed);
}
