#include "documents.h"
#include "ft-document-private.h"
#include "ft-step.h"

#include <glib/gstdio.h>
#include <string.h>

static FtDocument *document;
static char *path; /* Of the named file. */
static int n_reloads, n_disk_changes;

static void
file_reloaded_cb(FtDocument *self, const char *name)
{
  ck_assert_str_eq(name, "named");
  n_reloads++;
}

static void
disk_changed_cb(FtDocument *self)
{
  n_disk_changes++;
}

static void
set_up(void)
{
  document = open_sit();
  path = g_build_filename(ft_test_get_scratch(), "named", NULL);
  n_reloads = n_disk_changes = 0;
  g_signal_connect(document, "file-reloaded", G_CALLBACK(file_reloaded_cb), NULL);
  g_signal_connect(document, "disk-changed", G_CALLBACK(disk_changed_cb), NULL);
}

static void
tear_down(void)
{
  wait_for_verdict(document);
  g_clear_object(&document);
  (void)g_remove(path);
  g_free(path);
}

static char *
make_sit(int n_frames)
{
  g_autoptr(FtClip) start = ft_trim_new(ft_document_get_evaluation(document)->loaded, 1, n_frames);

  return ft_test_clip_to_text(start);
}

/* All but its last `n_missing` bytes. */
static void
write_sit(int n_frames, size_t n_missing)
{
  g_autofree char *text = make_sit(n_frames);

  ck_assert(g_file_set_contents(path, text, (gssize)(strlen(text) - n_missing), NULL));
}

static const FtClipInfo *
get_result(void)
{
  return ft_clip_get_info(ft_document_get_evaluation(document)->result->clip);
}

static gboolean
is_busy(void)
{
  gboolean is_looking = FALSE;

  for (guint i = 0; i < document->named_files->len; i++) {
    const FtNamedFile *file = document->named_files->pdata[i];

    is_looking |= file->watches->settling != 0 || ft_lane_is_busy(file->reading);
  }
  return is_looking || ft_lane_is_busy(document->drafting);
}

/* After this, only a monitor can tell the document of a change. */
static void
settle(void)
{
  while (is_busy())
    g_main_context_iteration(NULL, TRUE);
}

static void
wait_for_reloads(int count)
{
  while (n_reloads < count)
    g_main_context_iteration(NULL, TRUE);
  settle();
  ck_assert_int_eq(n_reloads, count);
}

static const FtNamedFile *
wait_for_state(FtDiskState state)
{
  const FtNamedFile *file = document->named_files->pdata[0];

  while (file->state != state)
    g_main_context_iteration(NULL, TRUE);
  settle();
  return file;
}

/* Returns the result's frames. */
static int
join_sit(int n_frames)
{
  write_sit(n_frames, 0);
  set_text(document, "append", path);
  settle();
  ck_assert_ptr_null(ft_document_get_problem(document));
  return get_result()->n_frames;
}

START_TEST(a_joined_clip_is_reloaded_in_every_step_of_the_history)
{
  int n_frames = join_sit(20);

  set_scale(document, 0.5, FALSE);
  set_scale(document, 0.4, FALSE);
  ft_document_undo(document);
  write_sit(50, 0);
  wait_for_reloads(1);
  ck_assert(get_result()->n_frames == n_frames + 30 && get_scale(document) == 0.5);
  ft_document_redo(document);
  settle();
  ck_assert(get_result()->n_frames == n_frames + 30 && get_scale(document) == 0.4);
  ft_document_undo(document);
  ft_document_undo(document);
  settle();
  ck_assert(get_result()->n_frames == n_frames + 30 && get_scale(document) == 1);
  ck_assert_int_eq(n_reloads, 1);
}
END_TEST

START_TEST(an_undo_brings_back_the_new_version_at_once)
{
  int n_frames = join_sit(20);
  const FtNamedFile *file = document->named_files->pdata[0];
  g_autoptr(FtRecipe) old = ft_recipe_ref(file->holder);
  g_autoptr(GFile) copy = g_file_new_build_filename(ft_test_get_scratch(), "copy.bvh", NULL);

  ft_document_set(document, "append", NULL, FALSE);
  write_sit(50, 0);
  while (file->holder == old)
    g_main_context_iteration(NULL, TRUE);
  ft_document_undo(document);
  save(document, copy);

  g_autoptr(FtClip) saved = ft_test_load(g_file_peek_path(copy));

  ck_assert_int_eq(ft_clip_get_info(saved)->n_frames, n_frames + 30);
  ck_assert_int_eq(n_reloads, 0);
}
END_TEST

START_TEST(an_edit_cannot_bring_back_an_old_version)
{
  int n_frames = join_sit(20);
  g_autoptr(FtRecipe) old = ft_recipe_ref(ft_document_get_recipe(document));

  write_sit(50, 0);
  wait_for_reloads(1);
  ft_recipe_set_number(&old, "scale", 0.5);
  ft_document_edit(document, old, FALSE);
  settle();
  ck_assert_int_eq(get_result()->n_frames, n_frames + 30);
}
END_TEST

START_TEST(a_file_that_no_step_names_is_let_go)
{
  join_sit(20);
  ft_document_undo(document);
  ck_assert_int_eq(document->named_files->len, 1);
  set_scale(document, 0.5, FALSE);
  ck_assert_int_eq(document->named_files->len, 0);
}
END_TEST

static void
write_target(const char *head)
{
  g_autofree char *sit = make_sit(2);
  g_autoptr(GString) text = g_string_new(sit);

  ck_assert_int_eq(g_string_replace(text, "head", head, 0), 1);
  ck_assert(g_file_set_contents(path, text->str, -1, NULL));
}

START_TEST(a_target_is_reloaded)
{
  write_target("OldHead");
  set_text(document, "retarget", path);
  settle();
  ck_assert_int_ne(ft_skeleton_find_joint(get_result()->skeleton, "OldHead"), FT_NO_JOINT);
  write_target("NewerHead");
  wait_for_reloads(1);
  ck_assert_int_ne(ft_skeleton_find_joint(get_result()->skeleton, "NewerHead"), FT_NO_JOINT);
}
END_TEST

static void
write_map(const char *head)
{
  g_autoptr(FtJointMap) map = ft_joint_map_new();

  ft_joint_map_set(map, FT_MAP_SOURCE, FT_BONE_HEAD, head);
  ck_assert(ft_joint_map_save(map, path, NULL));
}

START_TEST(a_map_is_reloaded)
{
  write_map("head");
  set_text(document, "retarget", FT_TARGET_SECOND_LIFE);
  set_text(document, "map", path);
  settle();
  ck_assert_ptr_null(ft_document_get_problem(document));
  write_map("Nowhere");
  wait_for_reloads(1);
  ck_assert_ptr_nonnull(strstr(ft_document_get_problem(document), "Nowhere"));
  write_map("head");
  wait_for_reloads(2);
  ck_assert_ptr_null(ft_document_get_problem(document));
}
END_TEST

START_TEST(a_half_written_missing_or_broken_file_leaves_the_last_good_one)
{
  int n_frames = join_sit(20);

  write_sit(50, 1000);
  wait_for_state(FT_DISK_INCOMPLETE);
  ck_assert(g_file_set_contents(path, "HIERARCHY", -1, NULL));
  ck_assert(g_str_has_prefix(wait_for_state(FT_DISK_UNREADABLE)->problem, path));
  ck_assert_int_eq(g_remove(path), 0);
  wait_for_state(FT_DISK_MISSING);
  ck_assert_int_eq(n_disk_changes, 3);

  /* The message goes with the join, and comes back with it. */
  ft_document_undo(document);

  g_autoptr(GPtrArray) files = ft_document_list_named_files(document);

  ck_assert(files->len == 0 && n_disk_changes == 4);
  ft_document_redo(document);
  settle();
  ck_assert(get_result()->n_frames == n_frames && n_reloads == 0 && n_disk_changes == 5);
  ck_assert_ptr_null(ft_document_get_problem(document));

  write_sit(50, 0);
  wait_for_reloads(1);
  wait_for_state(FT_DISK_IN_STEP);
  ck_assert_int_eq(get_result()->n_frames, n_frames + 30);
}
END_TEST

START_TEST(an_incomplete_file_can_be_taken_as_it_is)
{
  int n_frames = join_sit(20);
  g_autofree char *text = make_sit(50);

  strrchr(g_strchomp(text), '\n')[1] = '\0';
  ck_assert(g_file_set_contents(path, text, -1, NULL));
  wait_for_state(FT_DISK_INCOMPLETE);
  ft_document_reload(document);
  wait_for_reloads(1);
  ck_assert_int_eq(get_result()->n_frames, n_frames + 29);
}
END_TEST

START_TEST(a_file_that_was_never_readable_is_taken_once_it_is)
{
  int n_own = get_result()->n_frames;

  set_text(document, "append", path);
  settle();
  ck_assert(ft_document_get_problem(document) != NULL && n_disk_changes == 0);
  write_sit(50, 0);
  while (ft_document_get_problem(document) != NULL)
    g_main_context_iteration(NULL, TRUE);
  ck_assert_int_gt(get_result()->n_frames, n_own);
}
END_TEST

START_TEST(a_copy_saved_before_a_reload_needs_saving_again)
{
  g_autoptr(GFile) copy = g_file_new_build_filename(ft_test_get_scratch(), "copy.bvh", NULL);

  write_sit(20, 0);
  set_text(document, "append", path);
  /* Once with the file read already, and once before that. */
  if (_i == 0)
    settle();
  save(document, copy);
  settle();
  ck_assert(!ft_document_is_modified(document));
  write_sit(50, 0);
  wait_for_reloads(1);
  ck_assert(ft_document_is_modified(document));
  save(document, copy);
  ck_assert(!ft_document_is_modified(document));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, a_joined_clip_is_reloaded_in_every_step_of_the_history);
  tcase_add_test(tests, a_target_is_reloaded);
  tcase_add_test(tests, a_map_is_reloaded);
  tcase_add_test(tests, an_undo_brings_back_the_new_version_at_once);
  tcase_add_test(tests, an_edit_cannot_bring_back_an_old_version);
  tcase_add_test(tests, a_file_that_no_step_names_is_let_go);
  tcase_add_test(tests, a_half_written_missing_or_broken_file_leaves_the_last_good_one);
  tcase_add_test(tests, an_incomplete_file_can_be_taken_as_it_is);
  tcase_add_test(tests, a_file_that_was_never_readable_is_taken_once_it_is);
  tcase_add_loop_test(tests, a_copy_saved_before_a_reload_needs_saving_again, 0, 2);
}
