#include "ft-test.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NO_ROOM, READ_ONLY_FOLDER, N_OBSTACLES };

const int ft_test_n_obstacles = N_OBSTACLES;

#define NOBODY 65534

static void
limit_file_size(rlim_t bytes)
{
  struct rlimit limit;

  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = MIN(bytes, limit.rlim_max);
  (void)signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &limit);
}

const char *
ft_test_forbid_writing(int obstacle)
{
  g_autofree char *parent = g_path_get_dirname(ft_test_get_scratch());
  g_autoptr(GPtrArray) files = ft_test_list_files(ft_test_get_scratch(), "");

  if (obstacle == NO_ROOM) {
    limit_file_size(20000);
    return g_strerror(EFBIG);
  }
  for (guint i = 0; i < files->len; i++)
    g_chmod(files->pdata[i], 0666);
  g_chmod(parent, 0755);
  g_chmod(ft_test_get_scratch(), 0555);
  /* Permissions do not stop root. */
  ck_assert(getuid() != 0 || seteuid(NOBODY) == 0);
  return g_strerror(EACCES);
}

void
ft_test_allow_writing(void)
{
  ck_assert(seteuid(getuid()) == 0);
  g_chmod(ft_test_get_scratch(), 0700);
  limit_file_size(RLIM_INFINITY);
}
