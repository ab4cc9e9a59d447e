/* What the window says when its file, or one that the recipe names, changes on disk. */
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
file_reloaded_cb(FtWindow *self, const char *name)
{
  g_autofree char *text = g_strdup_printf(_("Reloaded “%s”"), name);

  ft_messages_toast(self->workspace->messages, text);
}

static void
reloaded_cb(FtWindow *self)
{
  file_reloaded_cb(self, ft_document_get_name(self->document));
  ft_window_fit_trim(self);
}

static void
describe_file(GString *text, const char *name, FtDiskState state, const char *problem,
              gboolean can_stand_alone)
{
  if (state != FT_DISK_IN_STEP && text->len > 0)
    g_string_append_c(text, '\n');
  if (state == FT_DISK_MISSING)
    g_string_append_printf(
        text,
        can_stand_alone ? _("“%s” has been moved or deleted. You can still save it.")
                        : _("“%s” has been moved or deleted, so the last good version is shown."),
        name);
  else if (state == FT_DISK_INCOMPLETE)
    g_string_append_printf(
        text, _("“%s” has changed but is incomplete, so the last good version is shown."), name);
  else if (state == FT_DISK_UNREADABLE)
    g_string_append_printf(text,
                           _("The file has changed but cannot be read, so the last good version is "
                             "shown.\n%s"),
                           problem);
}

static void
disk_changed_cb(FtWindow *self)
{
  g_autoptr(GPtrArray) files = ft_document_list_named_files(self->document);
  g_autoptr(GString) text = g_string_new(NULL);
  FtDiskState state = ft_document_get_disk_state(self->document);
  gboolean can_force = state == FT_DISK_INCOMPLETE;

  describe_file(text, ft_document_get_name(self->document), state,
                ft_document_get_disk_problem(self->document),
                !ft_document_is_project(self->document));
  for (guint i = 0; i < files->len; i++) {
    const FtNamedFile *file = files->pdata[i];

    describe_file(text, file->name, file->state, file->problem, FALSE);
    can_force |= file->state == FT_DISK_INCOMPLETE;
  }
  if (text->len > 0)
    gtk_label_set_text(self->disk_text, text->str);
  gtk_widget_set_visible(self->reload_button, can_force);
  gtk_widget_set_visible(self->disk_bar, text->len > 0);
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
  ft_follow_document(self->document, G_CALLBACK(file_reloaded_cb), self, "file-reloaded", NULL);
  ft_follow_document(self->document, G_CALLBACK(disk_changed_cb), self, "disk-changed", NULL);
  g_signal_connect(self->disk_bar, "response", G_CALLBACK(response_cb), NULL);
  g_signal_connect(self, "notify::is-active", G_CALLBACK(focus_changed_cb), NULL);
}
