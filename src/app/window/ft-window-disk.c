/* What the window says when its file changes on disk. */
#include "ft-window-private.h"

#include <glib/gi18n.h>

void
ft_window_fit_trim(FtWindow *self)
{
  if (ft_document_fit_trim(self->document))
    ft_messages_show_warning(self->workspace->messages,
                             _("The trim was removed, since the clip now ends before it."));
}

static void
reloaded_cb(FtWindow *self)
{
  g_autofree char *text = g_strdup_printf(_("Reloaded “%s”"), ft_document_get_name(self->document));

  ft_messages_toast(self->workspace->messages, text);
  ft_window_fit_trim(self);
}

static char *
describe_disk(FtDocument *document)
{
  const char *name = ft_document_get_name(document);

  switch (ft_document_get_disk_state(document)) {
  case FT_DISK_MISSING:
    return g_strdup_printf(_("“%s” has been moved or deleted. You can still save it."), name);
  case FT_DISK_INCOMPLETE:
    return g_strdup_printf(
        _("“%s” has changed but is incomplete, so the last good version is shown."), name);
  case FT_DISK_UNREADABLE:
    return g_strdup_printf(_("The file has changed but cannot be read, so the last good version is "
                             "shown.\n%s"),
                           ft_document_get_disk_problem(document));
  default:
    return NULL;
  }
}

static void
disk_changed_cb(FtWindow *self)
{
  g_autofree char *text = describe_disk(self->document);

  if (text != NULL)
    gtk_label_set_text(self->disk_text, text);
  gtk_widget_set_visible(self->reload_button,
                         ft_document_get_disk_state(self->document) == FT_DISK_INCOMPLETE);
  gtk_widget_set_visible(self->disk_bar, text != NULL);
}

static void
response_cb(GtkWidget *bar, int response)
{
  gtk_widget_set_visible(bar, response != GTK_RESPONSE_CLOSE);
}

static void
reload_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_document_reload(FT_WINDOW(self)->document);
}

/* A change that another computer makes to a shared folder is not announced. */
static void
focus_changed_cb(FtWindow *self)
{
  if (gtk_window_is_active(GTK_WINDOW(self)))
    ft_document_check_disk(self->document);
}

void
ft_window_follow_disk(FtWindow *self)
{
  static const GActionEntry entries[] = {{"reload", reload_cb}};

  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  ft_follow_document(self->document, G_CALLBACK(reloaded_cb), self, "reloaded", NULL);
  ft_follow_document(self->document, G_CALLBACK(disk_changed_cb), self, "disk-changed", NULL);
  g_signal_connect(self->disk_bar, "response", G_CALLBACK(response_cb), NULL);
  g_signal_connect(self, "notify::is-active", G_CALLBACK(focus_changed_cb), NULL);
}
