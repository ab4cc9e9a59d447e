#include "documents.h"
#include "ft-document-private.h"

#include <glib/gstdio.h>
#include <string.h>

enum { IN_PLACE, BY_RENAME, AFTER_DELETING, THROUGH_A_LINK, N_WAYS };

static int n_reloads;

static void
count_reload_cb(FtDocument *document)
{
  n_reloads++;
}

static char *
make_text(int n_frames)
{
  g_autoptr(FtClip) clip = ft_test_counting_clip(n_frames, "0.04");

  return ft_test_clip_to_text(clip);
}

static void
write_text(const char *name, const char *text, gssize length, gboolean by_rename)
{
  g_autofree char *path = g_build_filename(ft_test_get_scratch(), name, NULL);

  if (by_rename) {
    ck_assert(g_file_set_contents(path, text, length, NULL));
    return;
  }

  FILE *stream = g_fopen(path, "wb");

  ck_assert(fwrite(text, 1, length, stream) == (size_t)length && fclose(stream) == 0);
}

static void
export_clip(int n_frames, gboolean by_rename)
{
  g_autofree char *text = make_text(n_frames);

  write_text("clip.bvh", text, (gssize)strlen(text), by_rename);
}

static void
wait_until_settled(FtDocument *document)
{
  while (document->watch.settling != 0 || ft_lane_is_busy(document->reloading))
    g_main_context_iteration(NULL, TRUE);
}

/* After this, only its monitors can tell it of a change. */
static void
skip_first_look(FtDocument *document)
{
  g_clear_handle_id(&document->watch.settling, g_source_remove);
}

/* Of 100 frames. */
static FtDocument *
open_clip(gboolean through_link)
{
  g_autoptr(GFile) file = g_file_new_build_filename(ft_test_get_scratch(),
                                                    through_link ? "link.bvh" : "clip.bvh", NULL);

  export_clip(100, FALSE);
  ck_assert(!through_link || g_file_make_symbolic_link(file, "clip.bvh", NULL, NULL));

  FtDocument *document = open_file(file);

  n_reloads = 0;
  g_signal_connect(document, "reloaded", G_CALLBACK(count_reload_cb), NULL);
  skip_first_look(document);
  return document;
}

static int
count_frames(FtDocument *document)
{
  return ft_clip_get_info(ft_document_get_evaluation(document)->result->clip)->n_frames;
}

static void
wait_for_reloads(FtDocument *document, int count)
{
  while (n_reloads < count)
    g_main_context_iteration(NULL, TRUE);
  ck_assert_int_eq(ft_document_get_disk_state(document), FT_DISK_IN_STEP);
}

static void
wait_for_state(FtDocument *document, FtDiskState state)
{
  while (ft_document_get_disk_state(document) != state)
    g_main_context_iteration(NULL, TRUE);
}

START_TEST(a_new_export_is_shown_with_the_same_recipe_and_history)
{
  g_autoptr(FtDocument) document = open_clip(_i == THROUGH_A_LINK);

  set_text(document, "trim", "10:");
  set_scale(document, 0.5, FALSE);
  ft_document_undo(document);
  for (int round = 1; round <= 2; round++) {
    if (_i == AFTER_DELETING)
      ck_assert(g_file_delete(ft_document_get_file(document), NULL, NULL));
    export_clip(100 + 50 * round, _i != IN_PLACE);
    wait_for_reloads(document, round);
    ck_assert_int_eq(count_frames(document), 90 + 50 * round);
    skip_first_look(document);
  }
  ck_assert(ft_document_is_modified(document) && ft_document_can_undo(document));
  ft_document_redo(document);
  ck_assert_double_eq(get_scale(document), 0.5);
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_name_in_another_case_is_watched_too)
{
  g_autoptr(GFile) file = g_file_new_build_filename(ft_test_get_scratch(), "CLIP.bvh", NULL);

  export_clip(100, FALSE);

  g_autoptr(FtDocument) document = open_file(file);

  skip_first_look(document);
  write_text("clip.bvh", "HIERARCHY", 9, FALSE);
  wait_for_state(document, FT_DISK_UNREADABLE);
  wait_for_verdict(document);
}
END_TEST

START_TEST(an_export_written_in_pieces_is_shown_only_when_whole)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);
  g_autofree char *text = make_text(200);
  gssize length = (gssize)strlen(text);

  write_text("clip.bvh", text, 20, FALSE);
  wait_for_state(document, FT_DISK_UNREADABLE);
  ck_assert(g_str_has_prefix(ft_document_get_disk_problem(document), "clip.bvh"));
  write_text("clip.bvh", text, length - 100, FALSE);
  wait_for_state(document, FT_DISK_INCOMPLETE);
  ck_assert(n_reloads == 0 && count_frames(document) == 100);
  write_text("clip.bvh", text, length, FALSE);
  wait_for_reloads(document, 1);
  ck_assert_int_eq(count_frames(document), 200);
  wait_for_verdict(document);
}
END_TEST

START_TEST(an_incomplete_export_can_be_taken_as_it_is)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);
  g_autofree char *text = make_text(200);

  write_text("clip.bvh", text, (gssize)(strlen(text) - strlen("199\n")), TRUE);
  wait_for_state(document, FT_DISK_INCOMPLETE);
  ft_document_reload(document);
  wait_for_reloads(document, 1);
  ck_assert_int_eq(count_frames(document), 199);
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_trim_is_cut_short_or_removed_to_fit)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);

  set_text(document, "trim", "50:80");
  export_clip(60, TRUE);
  wait_for_reloads(document, 1);
  ck_assert(!ft_document_fit_trim(document));
  ck_assert_int_eq(count_frames(document), 10);
  export_clip(50, TRUE);
  wait_for_reloads(document, 2);
  ck_assert(ft_document_fit_trim(document));
  wait_for_verdict(document);
  ck_assert_int_eq(count_frames(document), 50);
  ck_assert_ptr_null(ft_document_get_problem(document));
}
END_TEST

START_TEST(a_recipe_that_no_longer_applies_is_kept_with_the_reason)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autofree char *text = make_text(30);
  const FtClipInfo *info = ft_clip_get_info(ft_document_get_evaluation(document)->loaded);
  g_autofree char *joint = g_strdup(info->skeleton->joints[3].label);

  set_text(document, "hips", joint);
  wait_for_verdict(document);
  write_text("sit.bvh", text, -1, TRUE);
  while (ft_document_get_problem(document) == NULL)
    g_main_context_iteration(NULL, TRUE);
  ck_assert_ptr_nonnull(strstr(ft_document_get_problem(document), joint));
  ck_assert_int_eq(count_frames(document), 30);
  ft_document_undo(document);
  wait_for_verdict(document);
}
END_TEST

START_TEST(our_own_saves_are_not_reloaded)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);
  GAsyncResult *result = NULL;

  set_text(document, "trim", "10:");
  start_saving(document, ft_document_get_file(document), &result);
  set_text(document, "trim", "20:");
  finish_saving(document, &result);
  wait_until_settled(document);
  save(document, ft_document_get_file(document));
  wait_until_settled(document);
  wait_for_verdict(document);
  ck_assert_int_eq(n_reloads, 0);
  ck_assert_int_eq(count_frames(document), 80);
}
END_TEST

START_TEST(a_copy_saved_before_a_reload_needs_saving_again)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);
  g_autoptr(GFile) copy = g_file_new_build_filename(ft_test_get_scratch(), "copy.bvh", NULL);

  export_clip(120, TRUE);
  wait_for_reloads(document, 1);
  ck_assert(!ft_document_is_modified(document));
  save(document, copy);
  export_clip(130, TRUE);
  wait_for_reloads(document, 2);
  ck_assert(ft_document_is_modified(document));
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_clip_whose_file_has_gone_is_unsaved_until_it_is_back_or_saved)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  g_autoptr(GFile) away = g_file_new_build_filename(ft_test_get_scratch(), "away.bvh", NULL);

  ck_assert(g_file_move(file, away, 0, NULL, NULL, NULL, NULL));
  wait_for_state(document, FT_DISK_MISSING);
  ck_assert(ft_document_is_modified(document));
  ck_assert(g_file_move(away, file, 0, NULL, NULL, NULL, NULL));
  wait_for_state(document, FT_DISK_IN_STEP);
  ck_assert(!ft_document_is_modified(document) && n_reloads == 0);

  ck_assert(g_file_delete(file, NULL, NULL));
  wait_for_state(document, FT_DISK_MISSING);
  save(document, away);
  wait_until_settled(document);
  ck_assert(!ft_document_is_modified(document));

  g_autoptr(FtClip) saved = ft_test_load(g_file_peek_path(away));
  g_autoptr(FtClip) expected = ft_test_counting_clip(100, "0.04");

  ft_test_assert_same_rows(saved, expected, 0);
  wait_for_verdict(document);
}
END_TEST

START_TEST(what_was_known_of_a_saved_file_goes_with_it)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  g_autoptr(GBytes) full_size = g_file_load_bytes(file, NULL, NULL, NULL);

  set_scale(document, 0.3, FALSE);
  save(document, file);
  ck_assert_double_eq(ft_document_get_evaluation(document)->result->avatar.size, 0.3);
  ck_assert(!ft_document_saved_file_has_changed(document));

  write_text("sit.bvh", g_bytes_get_data(full_size, NULL), (gssize)g_bytes_get_size(full_size),
             TRUE);
  ft_document_check_disk(document);
  wait_until_settled(document);
  wait_for_verdict(document);
  ck_assert(ft_recipe_is_empty(ft_document_get_recipe(document)));
  ck_assert(!ft_verdict_has_fault(ft_document_get_verdict(document)));
  ck_assert(!ft_document_is_modified(document));
  ck_assert(ft_document_saved_file_has_changed(document));
}
END_TEST

START_TEST(a_recipe_that_does_not_apply_still_opens_the_clip)
{
  g_autoptr(FtDocument) document = open_clip(FALSE);
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(GAsyncResult) result = NULL;

  ck_assert(ft_recipe_set_from_text(&recipe, "rotate", "Nowhere:0,0,15", NULL));
  ft_document_open_async(document, file, recipe, NULL, keep_result_cb, &result);
  ck_assert(ft_document_open_finish(document, wait_for(&result), NULL));
  ck_assert(ft_recipe_equal(ft_document_get_recipe(document), recipe));
  while (ft_document_get_problem(document) == NULL)
    g_main_context_iteration(NULL, TRUE);
  ck_assert_ptr_nonnull(strstr(ft_document_get_problem(document), "Nowhere"));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, what_was_known_of_a_saved_file_goes_with_it);
  tcase_add_test(tests, a_recipe_that_does_not_apply_still_opens_the_clip);
  tcase_add_loop_test(tests, a_new_export_is_shown_with_the_same_recipe_and_history, 0,
                      ft_test_is_on_unix("links") ? N_WAYS : THROUGH_A_LINK);
  if (G_DIR_SEPARATOR != '/')
    tcase_add_test(tests, a_name_in_another_case_is_watched_too);
  tcase_add_test(tests, an_export_written_in_pieces_is_shown_only_when_whole);
  tcase_add_test(tests, an_incomplete_export_can_be_taken_as_it_is);
  tcase_add_test(tests, a_trim_is_cut_short_or_removed_to_fit);
  tcase_add_test(tests, a_recipe_that_no_longer_applies_is_kept_with_the_reason);
  tcase_add_test(tests, our_own_saves_are_not_reloaded);
  tcase_add_test(tests, a_copy_saved_before_a_reload_needs_saving_again);
  tcase_add_test(tests, a_clip_whose_file_has_gone_is_unsaved_until_it_is_back_or_saved);
}
