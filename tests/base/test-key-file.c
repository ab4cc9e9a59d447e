#include "ft-key-file.h"
#include "ft-test.h"

#include <glib/gstdio.h>

static gboolean
save(const char *path, const char *value, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();

  g_key_file_set_value(file, "Group", "key", value);
  return ft_key_file_save(file, path, error);
}

static void
assert_holds(const char *path, const char *value)
{
  g_autofree char *text = ft_key_file_read(path, NULL);
  g_autoptr(GHashTable) values = ft_key_file_parse(text, "Group", 1, NULL);

  ck_assert_str_eq(g_hash_table_lookup(values, "key"), value);
}

static const char *const typed[][2] = {
    {"Bone #2", "Bone #2"},
    {"a b  # note", "a b"},
    {"\"C:\\clips\\a # b.bvh\" # note", "C:\\clips\\a # b.bvh"},
    {"\"a\" and b", "\"a\" and b"},
    {"\"", "\""},
    {"", ""},
};

START_TEST(quotes_and_notes_are_no_part_of_a_value)
{
  g_autofree char *value = ft_key_file_unwrap(typed[_i][0]);

  ck_assert_str_eq(value, typed[_i][1]);
}
END_TEST

START_TEST(any_value_that_is_saved_reads_back)
{
  g_autofree char *path = g_build_filename(ft_test_get_scratch(), "a.preset", NULL);

  ck_assert(save(path, typed[_i][0], NULL));
  assert_holds(path, typed[_i][0]);
}
END_TEST

START_TEST(a_save_follows_a_link_and_keeps_the_permissions)
{
  g_autofree char *path = g_build_filename(ft_test_get_scratch(), "a.preset", NULL);
  g_autoptr(GFile) link = g_file_new_build_filename(ft_test_get_scratch(), "link", NULL);
  GStatBuf status;

  ck_assert(save(path, "old", NULL) && g_chmod(path, 0640) == 0);
  ck_assert(g_file_make_symbolic_link(link, path, NULL, NULL));
  ck_assert(save(g_file_peek_path(link), "new", NULL));
  assert_holds(path, "new");
  ck_assert(g_stat(path, &status) == 0);
  ck_assert_uint_eq(status.st_mode & 0777, 0640);
}
END_TEST

START_TEST(a_full_disk_leaves_the_old_file)
{
  g_autofree char *path = g_build_filename(ft_test_get_scratch(), "a.preset", NULL);
  g_autofree char *value = g_strnfill(1 << 17, 'x');
  g_autoptr(GError) error = NULL;

  ck_assert(save(path, "old", NULL));
  ft_test_forbid_writing(0);
  ck_assert(!save(path, value, &error));
  ck_assert(g_str_has_suffix(error->message, "a.preset: File too large"));
  assert_holds(path, "old");
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, quotes_and_notes_are_no_part_of_a_value, 0, G_N_ELEMENTS(typed));
  tcase_add_loop_test(tests, any_value_that_is_saved_reads_back, 0, G_N_ELEMENTS(typed));
  if (!ft_test_is_on_unix("links and a limit on size"))
    return;
  tcase_add_test(tests, a_save_follows_a_link_and_keeps_the_permissions);
  tcase_add_test(tests, a_full_disk_leaves_the_old_file);
}
