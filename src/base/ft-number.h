/* Numbers in files: the same in every locale, exact, and fast. */
#pragma once

#include <glib.h>

/* The room that ft_number_format() needs. */
#define FT_NUMBER_SIZE 48

/* Reads the decimal number at the start of `text`, giving the same bits as g_ascii_strtod().
 * Returns where it ends, or NULL if there is none. */
const char *ft_number_parse(const char *text, double *value);

/* The same, and faster for knowing that all before `limit` may be read. */
const char *ft_number_parse_within(const char *text, const char *limit, double *value);

/* Writes a short text that reads back as exactly `value`, and returns its end, unterminated. */
char *ft_number_format(char *out, double value);

/* The same for each value, with `separator` between them. Each needs its own room. */
char *ft_number_format_all(char *out, const double *values, int n_values, char separator);
