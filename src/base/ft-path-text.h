/* File names as text. */
#pragma once

#include <glib.h>

/* As g_filename_display_name(), but a byte that is not text is spelt like \x83 rather than
 * replaced, so that names in another encoding stay apart. */
char *ft_path_to_text(const char *path);

/* What separates folders: "/", and on Windows the backslash too. */
#define FT_SLASHES "/" G_DIR_SEPARATOR_S
