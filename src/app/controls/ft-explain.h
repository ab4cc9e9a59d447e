/* Showing what the engine says. */
#pragma once

#include <glib.h>

/* An engine message with its first letter in upper case. */
char *ft_make_sentence(const char *message);

/* Greys a row's control out, and shows the reason; with no error, gives it `subtitle` back. */
void ft_row_explain(gpointer row, const GError *error, const char *subtitle);
