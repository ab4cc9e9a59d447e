/* Cuts, projects and the envelopes that the timeline draws. */
#include "documents.h"
#include "ft-document-cuts.h"
#include "ft-envelope.h"
#include "ft-splice.h"

static GFile *
name_file(const char *name)
{
  return g_file_new_build_filename(ft_test_get_scratch(), name, NULL);
}

static void
save_project(FtDocument *document, GFile *file)
{
  GAsyncResult *result = NULL;

  ft_document_save_project_async(document, file, keep_result_cb, &result);
  finish_saving(document, &result);
}

static FtDocument *
open_with_cuts(void)
{
  FtDocument *document = open_sit();

  set_text(document, "rotate", "head:10,0,0@5:9;lShldr:0,0,20@7");
  ft_document_add_cut(document, &(FtRun){4, 20});
  set_text(document, "priority", "4");
  ft_document_add_cut(document, &(FtRun){30, 50});
  set_text(document, "priority", "1");
  set_scale(document, 0.5, FALSE);
  return document;
}

START_TEST(a_cut_has_its_own_trim_and_priority_and_shares_the_scale)
{
  g_autoptr(FtDocument) document = open_with_cuts();
  int first = 0, last = 0;

  ft_document_choose_cut(document, 0);
  ft_document_get_trim(document, &first, &last);
  ck_assert(first == 4 && last == 20 && get_scale(document) == 0.5);
  ck_assert_str_eq(ft_recipe_get_string(ft_document_get_recipe(document), "priority"), "4");
  ft_document_choose_cut(document, FT_WHOLE_TAKE);
  ck_assert_ptr_null(ft_recipe_get(ft_document_get_recipe(document), "trim"));
  ck_assert_ptr_null(ft_recipe_get(ft_document_get_recipe(document), "priority"));
  wait_for_verdict(document);
}
END_TEST

static char *
print_rotations(FtDocument *document)
{
  return ft_setting_print(ft_setting_find("rotate"),
                          ft_recipe_get(ft_document_get_recipe(document), "rotate"));
}

START_TEST(a_correction_to_a_joined_clip_stays_with_that_clip_and_its_cut)
{
  g_autoptr(FtDocument) document = open_with_cuts();
  const char *path = g_file_peek_path(ft_document_get_file(document));
  g_autofree char *twice = g_strconcat(path, "@:;", path, "@9:90", NULL);
  g_autoptr(GFile) file = name_file("joined.footing");

  set_text(document, "append", twice);
  set_text(document, "rotate", "head:1,0,0@2/20:2/30;head:2,0,0@5;head:3,0,0@1/8");
  save_project(document, file);

  g_autoptr(FtDocument) reopened = open_file(file);
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(reopened));

  ft_recipe_raise_joined(&recipe, 1);
  ft_recipe_remove_joined(&recipe, 1);
  ft_document_edit(reopened, recipe, FALSE);
  ft_document_choose_cut(document, 0);

  g_autofree char *own = print_rotations(reopened);
  g_autofree char *other = print_rotations(document);

  ck_assert_str_eq(own, "head:2,0,0@5;head:1,0,0@1/20:1/30");
  ck_assert_str_eq(other, "head:2,0,0@5");
  ck_assert(!ft_document_is_modified(document));
  wait_for_verdict(document);
  wait_for_verdict(reopened);
}
END_TEST

START_TEST(a_restored_project_cannot_be_undone_to_the_bare_clip)
{
  g_autoptr(FtDocument) crashed = open_with_cuts();
  g_autoptr(FtDocument) document = open_file(ft_document_get_file(crashed));
  g_autoptr(GFile) home = name_file("home.footing");

  ft_document_restore(document, ft_document_get_project(crashed), home);
  ck_assert(ft_project_equal(ft_document_get_project(document), ft_document_get_project(crashed)));
  ck_assert(ft_document_is_modified(document) && !ft_document_can_undo(document));
  wait_for_verdict(crashed);
  wait_for_verdict(document);
}
END_TEST

START_TEST(each_change_to_the_cuts_is_one_named_step)
{
  static const char *const names[] = {"Remove Cut", "Rename Cut", "Add Pose", "Add Cut"};
  g_autoptr(FtDocument) document = open_sit();

  ft_document_add_cut(document, &(FtRun){4, 20});
  ck_assert(ft_document_rename_cut(document, "Intro", TRUE, NULL));
  ft_document_add_pose(document, 8);
  ck_assert(!ft_document_rename_cut(document, "INTRO", FALSE, NULL));
  ck_assert(!ft_document_rename_cut(document, "../up", FALSE, NULL));
  ck_assert(ft_document_rename_cut(document, "Still", FALSE, NULL));
  ft_document_remove_cut(document);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    ck_assert_str_eq(ft_document_get_undo_name(document), names[i]);
    ft_document_undo(document);
  }
  ck_assert(!ft_document_can_undo(document) && !ft_document_is_modified(document));
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_project_reopens_with_every_edit_after_its_folder_moves)
{
  g_autoptr(FtDocument) document = open_with_cuts();
  g_autoptr(GFile) file = name_file("sit.footing");
  g_autoptr(GFile) folder = name_file("moved");
  g_autoptr(GFile) moved = name_file("moved/sit.footing");
  g_autoptr(GFile) source = name_file("moved/sit.bvh");

  save_project(document, file);
  ck_assert(!ft_document_is_modified(document));
  ck_assert(g_file_make_directory(folder, NULL, NULL));
  ck_assert(g_file_move(file, moved, 0, NULL, NULL, NULL, NULL));
  ck_assert(g_file_move(ft_document_get_file(document), source, 0, NULL, NULL, NULL, NULL));

  g_autoptr(FtDocument) reopened = open_file(moved);

  ck_assert(ft_project_equal(ft_document_get_project(reopened), ft_document_get_project(document)));
  ck_assert(!ft_document_is_modified(reopened) && !ft_document_has_other_source(reopened));
  ck_assert_int_eq(ft_document_get_project(reopened)->current, 1);
  wait_for_verdict(document);
  wait_for_verdict(reopened);
}
END_TEST

START_TEST(an_export_neither_saves_a_project_nor_replaces_its_source)
{
  g_autoptr(FtDocument) document = open_with_cuts();
  g_autoptr(GFile) copy = name_file("copy.bvh");
  g_autoptr(GAsyncResult) result = NULL;
  FtStamp before = ft_file_get_stamp(ft_document_get_file(document));

  ft_document_save_async(document, copy, ft_formats, FT_RIG2D_FRONT, TRUE, keep_result_cb, &result);
  finish_saving(document, &result);
  ck_assert(ft_document_is_modified(document));
  start_saving(document, ft_document_get_file(document), &result);
  ck_assert_ptr_null(ft_document_save_finish(document, wait_for(&result), NULL));
  ck_assert(ft_stamp_equal(before, ft_file_get_stamp(ft_document_get_file(document))));
  wait_for_verdict(document);
}
END_TEST

START_TEST(the_parts_of_a_long_clip_fit_and_follow_on)
{
  g_autoptr(FtDocument) document = open_sit();

  set_text(document, "speed", "0.025");
  wait_for_verdict(document);

  double whole = ft_clip_get_duration(ft_document_get_evaluation(document)->result->clip), sum = 0;

  ft_document_split(document);

  int n_parts = ft_document_get_project(document)->n_cuts;

  ck_assert(whole > 120 && n_parts <= ceil(whole / 60) + 1);
  for (int cut = 0; cut < n_parts; cut++) {
    ft_document_choose_cut(document, cut);
    wait_for_verdict(document);

    double seconds = ft_clip_get_duration(ft_document_get_evaluation(document)->result->clip);

    ck_assert_double_le(seconds, 60);
    sum += seconds;
    if (cut > 0)
      ck_assert_int_eq(ft_document_get_cut_frames(document, cut).first,
                       ft_document_get_cut_frames(document, cut - 1).last);
  }
  ft_assert_near(sum, whole, 0.04 * n_parts);
}
END_TEST

START_TEST(an_envelope_gives_the_extremes_of_any_stretch)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  int n = g_rand_int_range(rand, 1, 300);
  g_autofree double *values = g_new0(double, n);

  for (int i = 0; i < n; i++)
    values[i] = g_rand_int_range(rand, -1000, 1000);

  FtEnvelope *envelope = ft_envelope_new(values, n);

  for (int trial = 0; trial < 50; trial++) {
    int first = g_rand_int_range(rand, 0, n), last = g_rand_int_range(rand, first, n);
    FtRange range = ft_envelope_get(envelope, first, last), expected = {INFINITY, -INFINITY};

    for (int i = first; i <= last; i++)
      expected = (FtRange){fmin(expected.low, values[i]), fmax(expected.high, values[i])};
    ck_assert(range.low == expected.low && range.high == expected.high);
  }
  ft_envelope_free(envelope);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_cut_has_its_own_trim_and_priority_and_shares_the_scale);
  tcase_add_test(tests, a_correction_to_a_joined_clip_stays_with_that_clip_and_its_cut);
  tcase_add_test(tests, a_restored_project_cannot_be_undone_to_the_bare_clip);
  tcase_add_test(tests, each_change_to_the_cuts_is_one_named_step);
  tcase_add_test(tests, a_project_reopens_with_every_edit_after_its_folder_moves);
  tcase_add_test(tests, an_export_neither_saves_a_project_nor_replaces_its_source);
  tcase_add_test(tests, the_parts_of_a_long_clip_fit_and_follow_on);
  tcase_add_loop_test(tests, an_envelope_gives_the_extremes_of_any_stretch, 0, 20);
}
