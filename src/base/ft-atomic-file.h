/* A streamed file that appears under its name whole or not at all. GLib's own ways fall short:
 * g_file_set_contents() does not stream, and g_file_replace() writes a new file in place. */
#pragma once

#include <gio/gio.h>

typedef struct FtAtomicFile FtAtomicFile;

/* Follows a symbolic link, and keeps the owner and permissions of a file that it replaces. */
FtAtomicFile *ft_atomic_file_open(GFile *file, GCancellable *cancellable, GError **error);
GOutputStream *ft_atomic_file_get_stream(FtAtomicFile *self);

/* For a library that writes by name, in place of the stream. NULL for a device or a pipe. */
const char *ft_atomic_file_get_draft_path(FtAtomicFile *self);

gboolean ft_atomic_file_commit(FtAtomicFile *self, GCancellable *cancellable, GError **error);

/* Discards what was not committed. */
void ft_atomic_file_free(FtAtomicFile *self);

/* Where a symbolic link leads, whether or not anything is there; any other file is itself. */
GFile *ft_file_follow_links(GFile *file);

/* Makes an error read "NAME: cause". GIO's own wording repeats the path, or a temporary one. */
void ft_file_error_reword(GError **error, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtAtomicFile, ft_atomic_file_free)
