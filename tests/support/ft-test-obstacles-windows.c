/* Wine can neither fill a disk nor close a folder. tests/windows holds files open instead. */
#include "ft-test.h"

const int ft_test_n_obstacles = 0;

const char *
ft_test_forbid_writing(int obstacle)
{
  g_assert_not_reached();
}

void
ft_test_allow_writing(void)
{
}
