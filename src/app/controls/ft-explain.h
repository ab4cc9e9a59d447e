/* Putting the engine's words, and the user's, into widgets. */
#pragma once

#include <gtk/gtk.h>

/* An engine message with its first letter in upper case. */
char *ft_make_sentence(const char *message);

/* Greys a row's control out, and shows the reason; with no error, gives it `subtitle` back. */
void ft_row_explain(gpointer row, const GError *error, const char *subtitle);

/* Adds an item whose label is the user's own text. Takes a floating `target`. */
void ft_menu_append_text(GMenu *menu, const char *text, const char *action, GVariant *target);

/* GTK leaves it without a spoken name. */
void ft_info_bar_name_close_button(GtkWidget *bar);
