/* The editor: one document, and the views of it.
 *
 * Signals, for whoever decides what files should do:
 *   files-given (GListModel *files)           they were chosen or dropped here
 *   char *describe-files (GListModel *files)  what that would do, as a title */
#pragma once

#include "ft-document.h"

#include <adwaita.h>

#define FT_TYPE_WINDOW (ft_window_get_type())
G_DECLARE_FINAL_TYPE(FtWindow, ft_window, FT, WINDOW, AdwApplicationWindow)

FtWindow *ft_window_new(GtkApplication *application);

/* An editor with nothing open, made if there is none. */
FtWindow *ft_window_get_empty(GtkApplication *application);

FtDocument *ft_window_get_document(FtWindow *self);

/* Whether it has no file, and none is on the way. */
gboolean ft_window_is_empty(FtWindow *self);

/* Asks first if there is unsaved work. `recipe` may be NULL. */
void ft_window_open(FtWindow *self, GFile *file, FtRecipe *recipe);
