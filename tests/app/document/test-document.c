#include "documents.h"

START_TEST(a_drag_is_one_step_and_none_if_it_comes_back)
{
  g_autoptr(FtDocument) document = open_sit();

  set_scale(document, 0.9, FALSE);
  set_scale(document, 0.5, TRUE);
  set_scale(document, 0.6, FALSE);
  set_scale(document, 0.5, TRUE);
  /* This drag starts without changing anything, and must still be a step of its own. */
  set_scale(document, 0.5, FALSE);
  set_scale(document, 0.3, TRUE);

  ft_document_undo(document);
  ck_assert_double_eq(get_scale(document), 0.5);
  ft_document_undo(document);
  ck_assert(!ft_document_can_undo(document) && !ft_document_is_modified(document));
  ft_document_redo(document);
  set_scale(document, 2, TRUE);
  ck_assert(!ft_document_can_redo(document));
  ft_document_undo(document);
  ck_assert_double_eq(get_scale(document), 0.5);
  wait_for_verdict(document);
}
END_TEST

START_TEST(the_last_of_many_quick_edits_is_the_one_shown)
{
  g_autoptr(FtDocument) document = open_sit();

  for (int fps = 1; fps <= 300; fps++) {
    ft_document_set(document, "fps", g_variant_new_double(fps), fps > 1);
    g_main_context_iteration(NULL, FALSE);
  }
  wait_for_verdict(document);
  ck_assert_double_eq(ft_clip_get_rate(ft_document_get_evaluation(document)->result->clip), 300);
}
END_TEST

START_TEST(saving_twice_over_the_source_scales_once)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(FtClip) before = ft_test_load_sample("ground-sit.bvh");
  GAsyncResult *result = NULL;

  set_scale(document, 0.3, FALSE);
  for (int i = 0; i < 2; i++) {
    start_saving(document, ft_document_get_file(document), &result);
    finish_saving(document, &result);
  }
  wait_for_verdict(document);

  g_autoptr(FtClip) after = ft_test_load(g_file_peek_path(ft_document_get_file(document)));
  double standing = ft_test_get_value(before, 0, FT_Y);

  ft_assert_near(ft_test_get_value(after, 150, FT_Y),
                 standing + 0.3 * (ft_test_get_value(before, 150, FT_Y) - standing), 1e-6);
  ck_assert(!ft_document_is_modified(document));
  ck_assert_int_eq(ft_document_get_verdict(document)->kind, FT_GROUNDED);
  ck_assert_double_eq(ft_document_get_evaluation(document)->result->avatar.size, 0.3);
}
END_TEST

START_TEST(an_edit_made_during_a_save_stays_unsaved)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = g_file_new_build_filename(ft_test_get_scratch(), "other.bvh", NULL);
  GAsyncResult *result = NULL;

  set_scale(document, 0.3, FALSE);
  start_saving(document, file, &result);
  set_scale(document, 0.5, FALSE);
  finish_saving(document, &result);
  ck_assert(ft_document_is_modified(document));
  ft_document_undo(document);
  ck_assert(!ft_document_is_modified(document));
  wait_for_verdict(document);
}
END_TEST

/* The sit's hips drop from frame 0 to frame 150 by a distance that scales with it. */
static double
get_saved_scale(GFile *file)
{
  g_autoptr(FtClip) before = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtClip) after = ft_test_load(g_file_peek_path(file));

  return (ft_test_get_value(after, 150, FT_Y) - ft_test_get_value(after, 0, FT_Y)) /
         (ft_test_get_value(before, 150, FT_Y) - ft_test_get_value(before, 0, FT_Y));
}

START_TEST(an_edit_made_while_saving_over_the_source_is_kept_and_applied_once)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  GAsyncResult *result = NULL;

  set_scale(document, 0.3, FALSE);
  start_saving(document, file, &result);
  set_scale(document, 0.5, FALSE);
  finish_saving(document, &result);
  ck_assert(get_scale(document) == 0.5 && ft_document_is_modified(document));
  save(document, file);
  ft_assert_near(get_saved_scale(file), 0.5, 1e-6);
  wait_for_verdict(document);
}
END_TEST

START_TEST(the_last_of_two_saves_is_what_the_file_holds)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  GAsyncResult *slow = NULL, *quick = NULL;

  ft_document_set(document, "fps", g_variant_new_double(600), FALSE);
  start_saving(document, file, &slow);
  ft_document_undo(document);
  set_scale(document, 0.5, FALSE);
  start_saving(document, file, &quick);
  finish_saving(document, &slow);
  finish_saving(document, &quick);
  ft_assert_near(get_saved_scale(file), 0.5, 1e-6);
  ck_assert(!ft_document_is_modified(document));
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_save_that_fails_names_the_file_and_leaves_the_work_modified)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  g_autoptr(GAsyncResult) result = NULL;
  g_autoptr(GError) error = NULL;
  g_autofree char *expected = g_strconcat("sit.bvh: ", ft_test_forbid_writing(_i), NULL);

  set_scale(document, 0.3, FALSE);
  start_saving(document, file, &result);
  ck_assert_ptr_null(ft_document_save_finish(document, wait_for(&result), &error));
  ft_test_allow_writing();

  g_autoptr(GPtrArray) left = ft_test_list_files(ft_test_get_scratch(), "");

  ck_assert_str_eq(error->message, expected);
  ck_assert(ft_document_is_modified(document) && ft_document_get_saved_file(document) == NULL);
  ck_assert_int_eq(left->len, 1);
  ft_assert_near(get_saved_scale(file), 1, 0);
  wait_for_verdict(document);
}
END_TEST

START_TEST(the_ends_of_a_trim_never_cross)
{
  g_autoptr(FtDocument) document = open_sit();
  int first = 0, last = 0;

  ft_document_move_trim(document, TRUE, 50, FALSE);
  ft_document_move_trim(document, FALSE, 80, TRUE);
  ft_document_get_trim(document, &first, &last);
  ck_assert(first == 50 && last == 50);
  ft_document_move_trim(document, FALSE, 80, FALSE);
  ft_document_get_trim(document, &first, &last);
  ck_assert_int_eq(first, 80);
  ck_assert_int_eq(last,
                   ft_clip_get_info(ft_document_get_evaluation(document)->loaded)->n_frames - 1);
  ft_document_move_trim(document, FALSE, 0, FALSE);
  ft_document_move_trim(document, TRUE, 1e9, FALSE);
  ck_assert(ft_recipe_is_empty(ft_document_get_recipe(document)));
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_recipe_that_asks_for_fix_gets_its_remedies_in_the_same_step)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GFile) file = g_object_ref(ft_document_get_file(document));
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(GAsyncResult) result = NULL;
  gboolean is_opened_with_it = _i;

  ft_recipe_set_number(&recipe, "avatar", 0.3);
  ft_recipe_set_flag(&recipe, "fix", TRUE);
  if (is_opened_with_it) {
    ft_document_open_async(document, file, recipe, NULL, keep_result_cb, &result);
    ck_assert(ft_document_open_finish(document, wait_for(&result), NULL));
  } else {
    ft_document_edit(document, recipe, FALSE);
  }
  while (ft_document_is_fixing(document))
    g_main_context_iteration(NULL, TRUE);
  ft_assert_near(get_scale(document), 0.3, 1e-9);
  ck_assert(!ft_recipe_get_flag(ft_document_get_recipe(document), "fix"));

  ft_document_undo(document);
  ck_assert(get_scale(document) == 1 && !ft_document_can_undo(document));
  ck_assert(!ft_recipe_get_flag(ft_document_get_recipe(document), "fix"));
  wait_for_verdict(document);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_drag_is_one_step_and_none_if_it_comes_back);
  tcase_add_test(tests, the_last_of_many_quick_edits_is_the_one_shown);
  tcase_add_test(tests, saving_twice_over_the_source_scales_once);
  tcase_add_test(tests, an_edit_made_during_a_save_stays_unsaved);
  tcase_add_test(tests, an_edit_made_while_saving_over_the_source_is_kept_and_applied_once);
  tcase_add_test(tests, the_last_of_two_saves_is_what_the_file_holds);
  tcase_add_loop_test(tests, a_save_that_fails_names_the_file_and_leaves_the_work_modified, 0,
                      ft_test_n_obstacles);
  tcase_add_loop_test(tests, a_recipe_that_asks_for_fix_gets_its_remedies_in_the_same_step, 0, 2);
  tcase_add_test(tests, the_ends_of_a_trim_never_cross);
}
