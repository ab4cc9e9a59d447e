/* What differs between a Unix desktop and Windows, each of which has a file. */
#pragma once

#include <adwaita.h>

/* Before the application runs. */
void ft_desktop_set_up(GApplication *application);

/* Has the user's own program show a file or folder. If none can, `failed` is called, unless
 * `window` has closed by then. */
void ft_desktop_show(GtkWindow *window, GFile *file, void (*failed)(GtkWindow *window));
