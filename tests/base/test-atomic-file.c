#include "ft-atomic-file.h"
#include "ft-test.h"

#include <glib/gstdio.h>

static GFile *
scratch_file(const char *name, const char *contents)
{
  GFile *file = g_file_new_build_filename(ft_test_get_scratch(), name, NULL);

  ck_assert(contents == NULL || g_file_set_contents(g_file_peek_path(file), contents, -1, NULL));
  return file;
}

static FtAtomicFile *
start_writing(GFile *file)
{
  g_autoptr(GError) error = NULL;
  FtAtomicFile *output = ft_atomic_file_open(file, NULL, &error);

  ft_assert_no_error(error);
  ck_assert(
      g_output_stream_write_all(ft_atomic_file_get_stream(output), "new", 3, NULL, NULL, NULL));
  return output;
}

static void
assert_holds(GFile *file, const char *expected)
{
  g_autofree char *contents = NULL;

  g_file_get_contents(g_file_peek_path(file), &contents, NULL, NULL);
  ck_assert_pstr_eq(contents, expected);
}

static void
assert_file_count(guint expected)
{
  g_autoptr(GPtrArray) files = ft_test_list_files(ft_test_get_scratch(), "");

  ck_assert_uint_eq(files->len, expected);
}

static const char *const before[] = {NULL, "old"};

START_TEST(a_file_changes_only_at_the_commit)
{
  g_autoptr(GFile) file = scratch_file("a.bvh", before[_i]);
  g_autoptr(FtAtomicFile) output = start_writing(file);

  assert_holds(file, before[_i]);
  ck_assert(ft_atomic_file_commit(output, NULL, NULL));
  assert_holds(file, "new");
  assert_file_count(1);
}
END_TEST

START_TEST(a_cancelled_save_leaves_no_trace)
{
  g_autoptr(GFile) file = scratch_file("a.bvh", before[_i]);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  FtAtomicFile *output = start_writing(file);

  g_cancellable_cancel(cancellable);
  ck_assert(!ft_atomic_file_commit(output, cancellable, NULL));
  ft_atomic_file_free(output);
  assert_holds(file, before[_i]);
  assert_file_count(_i);
}
END_TEST

START_TEST(links_and_permissions_survive)
{
  g_autoptr(GFile) file = scratch_file("a.bvh", "old");
  g_autoptr(GFile) link = scratch_file("link.bvh", NULL);
  GStatBuf status;

  ck_assert(g_chmod(g_file_peek_path(file), 0640) == 0);
  ck_assert(g_file_make_symbolic_link(link, "a.bvh", NULL, NULL));

  g_autoptr(FtAtomicFile) output = start_writing(link);

  ck_assert(ft_atomic_file_commit(output, NULL, NULL));
  assert_holds(file, "new");
  ck_assert(g_file_test(g_file_peek_path(link), G_FILE_TEST_IS_SYMLINK));
  ck_assert(g_stat(g_file_peek_path(file), &status) == 0);
  ck_assert_uint_eq(status.st_mode & 0777, 0640);
}
END_TEST

static const char *const unwritable[][2] = {
    {"missing/a.bvh", "name: No such file or directory"},
    {".", "name: Is a directory"},
    {"loop", "name: Too many levels of symbolic links"},
};

START_TEST(a_failure_names_the_file_once_and_the_cause)
{
  g_autoptr(GFile) loop = scratch_file("loop", NULL);
  g_autoptr(GFile) file = scratch_file(unwritable[_i][0], NULL);
  g_autoptr(GError) error = NULL;

  ck_assert(g_file_make_symbolic_link(loop, "loop", NULL, NULL));
  ck_assert_ptr_null(ft_atomic_file_open(file, NULL, &error));
  ft_file_error_reword(&error, "name");
  ck_assert_str_eq(error->message, unwritable[_i][1]);
  assert_file_count(1);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_file_changes_only_at_the_commit, 0, G_N_ELEMENTS(before));
  tcase_add_loop_test(tests, a_cancelled_save_leaves_no_trace, 0, G_N_ELEMENTS(before));
  if (!ft_test_is_on_unix("links"))
    return;
  tcase_add_test(tests, links_and_permissions_survive);
  tcase_add_loop_test(tests, a_failure_names_the_file_once_and_the_cause, 0,
                      G_N_ELEMENTS(unwritable));
}
