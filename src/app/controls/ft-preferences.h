/* What the editor remembers from one run to the next. The keys are in data/'s schema. */
#pragma once

#include <gtk/gtk.h>

/* Borrowed. */
GSettings *ft_preferences_get(void);

/* Starts the property at the remembered value, and remembers each change. Other windows keep their
 * own values. */
void ft_preferences_keep(gpointer object, const char *property);

/* The same for a window's size, under the keys NAME-size and NAME-maximized. */
void ft_preferences_keep_size(GtkWindow *window, const char *name);
