/* Numbers in files: the same in every locale, exact, and fast for plain decimals. */
#pragma once

#include <glib.h>

/* Room for anything that ft_number_format() writes. */
#define FT_NUMBER_SIZE G_ASCII_DTOSTR_BUF_SIZE

/* Reads the decimal number at the start of `text`, giving the same bits as g_ascii_strtod().
 * Returns where it ends, or NULL if there is none. */
const char *ft_number_parse(const char *text, double *value);

/* Writes a short text that reads back as exactly `value`, and returns its end, unterminated. */
char *ft_number_format(char *out, double value);
