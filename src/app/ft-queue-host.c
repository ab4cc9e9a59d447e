#include "ft-queue-host.h"

#include "ft-queue-text.h"
#include "ft-queue-window.h"
#include "ft-window.h"

#include <glib/gi18n.h>

struct FtQueueHost {
  GtkApplication *application;
  FtQueue *queue;
  FtQueueWindow *window; /* Made when it is first needed. */
  FtWindow *viewer;      /* Weak: the editor that the last row opened in. */
};

static void
offer_recipe(FtQueueHost *self)
{
  FtRecipe *recipe = NULL;

  /* The list starts with the window that last had the focus. */
  for (GList *item = gtk_application_get_windows(self->application); item != NULL && recipe == NULL;
       item = item->next) {
    if (FT_IS_WINDOW(item->data) && ft_document_get_file(ft_window_get_document(item->data)))
      recipe = ft_document_get_project(ft_window_get_document(item->data))->recipe;
  }
  ft_queue_window_offer_recipe(self->window, recipe);
}

static void
focus_changed_cb(FtQueueHost *self)
{
  if (gtk_window_is_active(GTK_WINDOW(self->window)))
    offer_recipe(self);
}

/* Looking through the rows uses one editor, until there is work in it that could be lost. */
static void
open_clip_cb(FtQueueHost *self, GFile *file, FtRecipe *recipe)
{
  if (self->viewer == NULL || gtk_window_get_application(GTK_WINDOW(self->viewer)) == NULL ||
      ft_document_is_modified(ft_window_get_document(self->viewer)))
    g_set_weak_pointer(&self->viewer, ft_window_get_empty(self->application));
  ft_window_open(self->viewer, file, recipe);
  gtk_window_present(GTK_WINDOW(self->viewer));
}

static void
finished_cb(FtQueueHost *self)
{
  if (gtk_widget_get_visible(GTK_WIDGET(self->window)))
    return;

  g_autoptr(GNotification) notification = g_notification_new(_("Conversion Finished"));
  g_autofree char *summary = ft_queue_describe_status(ft_queue_get_status(self->queue));

  g_notification_set_body(notification, summary);
  g_application_send_notification(G_APPLICATION(self->application), "queue", notification);
}

/* A hidden window must not keep the application running once it has nothing left to do. */
static void
leave_if_unneeded(FtQueueHost *self)
{
  const FtQueueStatus *status = ft_queue_get_status(self->queue);
  const GList *windows = gtk_application_get_windows(self->application);

  if (windows != NULL && windows->next == NULL && windows->data == self->window &&
      !gtk_widget_get_visible(windows->data) && !status->is_searching && !status->is_converting)
    gtk_application_remove_window(self->application, windows->data);
}

static void
present(FtQueueHost *self)
{
  if (self->window == NULL) {
    self->window = ft_queue_window_new(self->application, self->queue);
    g_signal_connect_swapped(self->window, "notify::is-active", G_CALLBACK(focus_changed_cb), self);
    g_signal_connect_swapped(self->window, "open-clip", G_CALLBACK(open_clip_cb), self);
    g_signal_connect_swapped(self->window, "notify::visible", G_CALLBACK(leave_if_unneeded), self);
  }
  gtk_window_present(GTK_WINDOW(self->window));
  offer_recipe(self);
}

FtQueueHost *
ft_queue_host_new(GtkApplication *application)
{
  FtQueueHost *self = g_new0(FtQueueHost, 1);
  g_autoptr(GSimpleAction) action = g_simple_action_new("convert-files", NULL);

  self->application = application;
  self->queue = ft_queue_new(G_APPLICATION(application));
  g_signal_connect_swapped(self->queue, "finished", G_CALLBACK(finished_cb), self);
  g_signal_connect_swapped(self->queue, "changed", G_CALLBACK(leave_if_unneeded), self);
  g_signal_connect_data(application, "window-removed", G_CALLBACK(leave_if_unneeded), self, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped(action, "activate", G_CALLBACK(present), self);
  g_action_map_add_action(G_ACTION_MAP(application), G_ACTION(action));
  return self;
}

void
ft_queue_host_free(FtQueueHost *self)
{
  g_signal_handlers_disconnect_by_data(self->application, self);
  g_signal_handlers_disconnect_by_data(self->queue, self);
  if (self->window != NULL) {
    g_signal_handlers_disconnect_by_data(self->window, self);
    gtk_window_destroy(GTK_WINDOW(self->window));
  }
  g_clear_weak_pointer(&self->viewer);
  g_object_unref(self->queue);
  g_free(self);
}

gboolean
ft_queue_host_wants(GFile *first, guint n_files)
{
  return n_files > 1 || g_file_query_file_type(first, 0, NULL) == G_FILE_TYPE_DIRECTORY;
}

void
ft_queue_host_add(FtQueueHost *self, GFile **files, int n_files)
{
  present(self);
  ft_queue_window_add(self->window, files, n_files);
}

char *
ft_queue_host_describe_drop(FtQueueHost *self, GListModel *files)
{
  return ft_queue_describe_drop(ft_queue_get_status(self->queue), files);
}

void
ft_queue_host_cancel(FtQueueHost *self)
{
  ft_queue_cancel(self->queue);
}
