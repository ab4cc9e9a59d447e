/* Files that are read whole, up to a limit, so that an endless one is refused. */
#pragma once

#include <gio/gio.h>

/* The bytes and then a NUL, which `size` does not count. Past the limit, the error is
 * FT_ERROR_LIMIT. No error names the file. */
char *ft_small_file_read(GInputStream *stream, int max_mib, gsize *size, GCancellable *cancellable,
                         GError **error);

/* UTF-8 with LF line ends, however a text editor or a spreadsheet saved it. */
char *ft_small_file_read_text(const char *path, int max_mib, GError **error);
