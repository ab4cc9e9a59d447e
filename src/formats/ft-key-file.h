/* The small files of keys and values that people write by hand: presets and maps. */
#pragma once

#include <gio/gio.h>

/* The file's text as UTF-8, however a text editor saved it. */
char *ft_key_file_read(const char *path, GError **error);

/* The keys of the text's one section, in lower case, with their values. "version" is checked and
 * left out; a file without one has the first. */
GHashTable *ft_key_file_parse(const char *text, const char *group, int newest_version,
                              GError **error);

/* Puts the path in front of the message. Any fault in the content becomes FT_ERROR_VALUE. */
void ft_key_file_reword_error(GError **error, const char *path);
