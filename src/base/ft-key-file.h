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

/* Drops quotes round a value, and a note that follows it after a "#" between blanks. Not for a
 * value that may be any text: saved files hold such text as it is. */
char *ft_key_file_unwrap(const char *typed);

/* As every other file is saved; see ft-atomic-file.h. Errors start with the path. */
gboolean ft_key_file_save(GKeyFile *self, const char *path, GError **error);
