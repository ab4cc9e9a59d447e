/* What differs between a Unix terminal and a Windows console, each of which has a file. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

/* Readies the standard streams, and returns main()'s arguments as GLib takes file names. */
char **ft_console_set_up(char **argv);

/* Writes UTF-8 so that a person can read it, or bytes as they are. Returns 0, or an errno. */
int ft_console_print(FILE *stream, const char *text);
int ft_console_put(FILE *stream, const char *bytes);

/* Whether standard error is a screen whose line can be erased. */
gboolean ft_console_can_redraw(void);

/* Where the shell has not: replaces each path that holds wildcards with those that match. */
void ft_console_expand(char ***paths);

/* Between these two, Ctrl+C or a request to end cancels instead. The second then ends the program
 * as that would have. */
void ft_console_catch_interrupts(GCancellable *cancellable);
void ft_console_release_interrupts(void);

/* Ends the program without a word, as others do when their output's reader has left. */
G_GNUC_NORETURN void ft_console_end_unread(void);
