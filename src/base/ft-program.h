/* What each of our programs needs before it starts, whether installed or run where it was built. */
#pragma once

#include <glib.h>

/* Takes the user's locale, and finds our translations. */
void ft_program_set_up_language(void);

/* The folder `installed`, wherever the whole installation has been moved to; or `built` within the
 * build folder if the program runs from there. */
char *ft_program_find_folder(const char *installed, const char *built);
