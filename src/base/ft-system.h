/* All that the engine needs and that differs between Unix and Windows, each of which has a file. */
#pragma once

#include <gio/gio.h>

/* The path of the running program; NULL if that is unknown. */
char *ft_system_find_program(void);

void ft_system_bind_catalogues(const char *domain, const char *folder);

/* Ends this program, without a core dump or a dialog, if it crashes or uses this much of the
 * processor's time. */
void ft_system_confine(int seconds);

/* Bytes, with no line endings changed. */
GInputStream *ft_system_open_standard_input(void);
GOutputStream *ft_system_open_standard_output(void);

/* A folder's path without links; NULL if the system resolves ".." by its text anyway. */
char *ft_system_resolve_folder(const char *path);

/* The same for two paths that the system takes for one, whether or not the file exists. */
char *ft_system_get_file_key(GFile *file);

/* FALSE if the system cannot give a file this path. */
gboolean ft_system_check_path(GFile *file, GError **error);

/* Whether merely looking at `path` would call another computer than `folder` is on. */
gboolean ft_system_is_on_other_server(const char *path, const char *folder);

/* Whether `file` is a device or a pipe, which cannot be replaced. */
gboolean ft_system_is_device(GFile *file, GCancellable *cancellable);

/* As g_file_read() and g_file_move(), but an error names the true cause. */
GFileInputStream *ft_system_read(GFile *file, GCancellable *cancellable, GError **error);
gboolean ft_system_replace(GFile *draft, GFile *target, GCancellable *cancellable, GError **error);

/* Opens `*descriptor` if it is -1. FALSE only if another has the lock. The system lets go of it
 * however a process ends. */
gboolean ft_system_lock(const char *path, int *descriptor);
