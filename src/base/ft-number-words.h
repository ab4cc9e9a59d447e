/* Many numbers at once, when it is known where each starts. */
#pragma once

#include <glib.h>

#define FT_NUMBER_WORDS_PADDING 16

/* Gives the bits that g_ascii_strtod() gives. FALSE unless each word, which is ASCII up to a space
 * or control character, is a number within FT_MAX_MAGNITUDE. The last ends by `end`, and the
 * padding from there on may be read. */
gboolean ft_number_words_read(const char *const *words, int n_words, const char *end,
                              double *values);
