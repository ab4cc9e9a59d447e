#pragma once

#include "ft-window.h"

#define FT_TYPE_APPLICATION (ft_application_get_type())
G_DECLARE_FINAL_TYPE(FtApplication, ft_application, FT, APPLICATION, AdwApplication)

FtApplication *ft_application_new(void);

/* Decides what files that were named, chosen or dropped should do. `window` is the one they were
 * given to, or NULL. */
void ft_application_open_files(FtApplication *self, FtWindow *window, GFile **files, int n_files);

/* What ft_application_open_files() would do with them, as a title. */
char *ft_application_describe_drop(FtApplication *self, GListModel *files);

/* An editor with nothing open, made if there is none. */
FtWindow *ft_application_get_empty_window(FtApplication *self);
