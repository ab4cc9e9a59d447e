/* Runs a suite, each test in its own process, and reports in TAP, which can express a skip. */
#include "ft-test.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define TIMEOUT_SECONDS 120

static int n_reported;
static char *scratch_root, *scratch;

void
ft_test_skip(const char *reason)
{
  printf("ok %d # SKIP %s\n", ++n_reported, reason);
}

gboolean
ft_test_is_on_unix(const char *what)
{
  g_autofree char *reason = g_strdup_printf("%s, which Windows lacks", what);

  if (G_DIR_SEPARATOR != '/')
    ft_test_skip(reason);
  return G_DIR_SEPARATOR == '/';
}

void
ft_test_check_near(double a, double b, double tolerance, const char *text, const char *file,
                   int line)
{
  if (!(fabs(a - b) <= tolerance))
    ck_abort_msg("%s:%d: %s is %.17g, not within %g of %.17g", file, line, text, a, tolerance, b);
}

void
ft_test_check_vec3_near(FtVec3 a, FtVec3 b, double tolerance, const char *text, const char *file,
                        int line)
{
  if (!(ft_vec3_distance(a, b) <= tolerance))
    ck_abort_msg("%s:%d: %s is (%.10g, %.10g, %.10g), not within %g of (%.10g, %.10g, %.10g)", file,
                 line, text, a.x, a.y, a.z, tolerance, b.x, b.y, b.z);
}

const char *
ft_test_get_scratch(void)
{
  if (scratch == NULL) {
    scratch = g_build_filename(scratch_root, "XXXXXX", NULL);
    ck_assert_ptr_nonnull(g_mkdtemp(scratch));
  }
  return scratch;
}

static void
remove_tree(const char *path)
{
  if (g_remove(path) == 0 || !g_file_test(path, G_FILE_TEST_IS_DIR))
    return;

  g_autoptr(GPtrArray) children = ft_test_list_files(path, "");

  for (guint i = 0; i < children->len; i++)
    remove_tree(children->pdata[i]);
  g_rmdir(path);
}

/* Windows has no fork(), so there the tests share a process. */
static void
start_afresh(void)
{
  g_autofree char *state = g_build_filename(scratch_root, "footing", NULL);

  remove_tree(state);
  g_clear_pointer(&scratch, g_free);
}

static void
report(SRunner *runner)
{
  TestResult **results = srunner_results(runner);

  for (int i = 0; i < srunner_ntests_run(runner); i++) {
    TestResult *result = results[i];
    g_autofree char *message = g_strdelimit(g_strdup(tr_msg(result)), "\r\n#", ' ');

    printf("%s %d - %s:%d: %s\n", tr_rtype(result) == CK_PASS ? "ok" : "not ok", ++n_reported,
           tr_lfile(result), tr_lno(result), message);
  }
  printf("1..%d\n", n_reported);
  free((void *)results);
}

int
main(int argc, char **argv)
{
  Suite *suite = suite_create(argv[0]);
  TCase *tests = tcase_create("all");
  SRunner *runner = srunner_create(suite);

  g_setenv("GIO_USE_VFS", "local", TRUE);
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  scratch_root = g_dir_make_tmp("footing-test-XXXXXX", NULL);
  g_assert(scratch_root != NULL);
  g_setenv("XDG_STATE_HOME", scratch_root, TRUE);

  tcase_set_timeout(tests, TIMEOUT_SECONDS);
  tcase_add_checked_fixture(tests, start_afresh, NULL);
  ft_test_add_all(tests);
  suite_add_tcase(suite, tests);
  /* Or each test's process would print the skips again. */
  (void)fflush(stdout);
  srunner_run_all(runner, CK_SILENT);
  report(runner);

  int n_failed = srunner_ntests_failed(runner);

  srunner_free(runner);
  remove_tree(scratch_root);
  return n_failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
