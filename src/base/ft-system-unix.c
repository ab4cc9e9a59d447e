#include "ft-system.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gstdio.h>
#include <libintl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

char *
ft_system_find_program(void)
{
  return g_file_read_link("/proc/self/exe", NULL);
}

void
ft_system_bind_catalogues(const char *domain, const char *folder)
{
  bindtextdomain(domain, folder);
}

void
ft_system_confine(int seconds)
{
  setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

GInputStream *
ft_system_open_standard_input(void)
{
  return g_unix_input_stream_new(STDIN_FILENO, FALSE);
}

GOutputStream *
ft_system_open_standard_output(void)
{
  return g_unix_output_stream_new(STDOUT_FILENO, FALSE);
}

char *
ft_system_resolve_folder(const char *path)
{
  return realpath(path, NULL);
}

char *
ft_system_get_file_key(GFile *file)
{
  return g_file_get_uri(file);
}

gboolean
ft_system_check_path(GFile *file, GError **error)
{
  return TRUE;
}

gboolean
ft_system_is_on_other_server(const char *path, const char *folder)
{
  return FALSE;
}

gboolean
ft_system_is_device(GFile *file, GCancellable *cancellable)
{
  return g_file_query_file_type(file, 0, cancellable) == G_FILE_TYPE_SPECIAL;
}

GFileInputStream *
ft_system_read(GFile *file, GCancellable *cancellable, GError **error)
{
  return g_file_read(file, cancellable, error);
}

gboolean
ft_system_replace(GFile *draft, GFile *target, GCancellable *cancellable, GError **error)
{
  return g_file_move(draft, target, G_FILE_COPY_OVERWRITE, cancellable, NULL, NULL, error);
}

gboolean
ft_system_lock(const char *path, int *descriptor)
{
  if (*descriptor < 0)
    *descriptor = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return *descriptor < 0 || flock(*descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}
