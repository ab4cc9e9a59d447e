/* Ties the queue and its window to the application and its editors. */
#pragma once

#include <gtk/gtk.h>

typedef struct FtQueueHost FtQueueHost;

/* Adds the action app.convert-files. */
FtQueueHost *ft_queue_host_new(GtkApplication *application);
void ft_queue_host_free(FtQueueHost *self);

/* Several files, or a folder, are for the queue; one file is for the editor. */
gboolean ft_queue_host_wants(GFile *first, guint n_files);

/* Shows the queue's window with these added. */
void ft_queue_host_add(FtQueueHost *self, GFile **files, int n_files);

/* A title for the hint that shows while they hover. */
char *ft_queue_host_describe_drop(FtQueueHost *self, GListModel *files);

/* The application ends only when the workers have removed their drafts. */
void ft_queue_host_cancel(FtQueueHost *self);
