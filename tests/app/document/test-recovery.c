#include "documents.h"
#include "ft-entries.h"
#include "ft-keeper.h"

#include <glib/gstdio.h>
#include <string.h>

static char *folder;

static void
find_folder(void)
{
  folder = g_build_filename(g_get_user_state_dir(), "footing", "recovery", NULL);
}

static guint
count_files(const char *ending)
{
  g_autoptr(GPtrArray) files = ft_test_list_files(folder, ending);

  return files->len;
}

static FtProjectFile *
read_abandoned(GError **error)
{
  g_autoptr(GPtrArray) claimed = ft_recovery_claim_abandoned();

  ck_assert_int_eq(claimed->len, 1);
  return ft_recovery_read(claimed->pdata[0], error);
}

static FtProjectFile *
read_text(const char *text, GError **error)
{
  g_autofree char *path = g_build_filename(folder, "a.recovery", NULL);

  g_mkdir_with_parents(folder, 0700);
  ck_assert(g_file_set_contents(path, text, -1, NULL));
  return read_abandoned(error);
}

START_TEST(version_1_opens)
{
  g_autofree char *path = ft_test_path("tests/data/version-1.recovery");
  g_autoptr(GFile) source = g_file_new_for_path("/clips/déjà assis.bvh");
  g_autofree char *text = NULL;
  FtMoment start, end;

  ck_assert(g_file_get_contents(path, &text, NULL, NULL));

  g_autoptr(FtProjectFile) unsaved = read_text(text, NULL);
  const FtRecipe *recipe = unsaved->project->recipe;

  ft_recipe_get_trim(recipe, "trim", &start, &end);
  ck_assert(g_file_equal(unsaved->source, source));
  ck_assert(unsaved->stamp.size == 123456 && unsaved->stamp.modified == 1700000000250000);
  ck_assert(ft_recipe_get_number(recipe, "scale") == 0.3 && ft_recipe_get_flag(recipe, "ground"));
  ck_assert(start.value == 10 && end.value == 2.5 && end.in_seconds);
  ck_assert_double_eq(ft_correction_get(ft_recipe_get(recipe, "rotate"), 1).amount.x, -5.5);
  ck_assert_str_eq(ft_correction_get(ft_recipe_get(recipe, "rotate"), 1).joint, "Head");
  ck_assert_str_eq(ft_joined_clip_get(ft_recipe_get(recipe, "append"), 0).path,
                   "/clips/stand up.bvh");
  ck_assert_str_eq(ft_recipe_get_string(recipe, "retarget"), "/clips/舞 100%.bvh");
}
END_TEST

START_TEST(any_name_and_every_digit_come_back)
{
  g_autoptr(GFile) source =
      g_file_new_for_path(_i == 0 ? "/#舞%20.bvh" : "/not \xff UTF-8/#舞%20.bvh");
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  FtRecovery *recovery = ft_recovery_new();

  ft_recipe_set_number(&recipe, "scale", 1.0 / 3);
  ft_recipe_set_string(&recipe, "retarget", G_DIR_SEPARATOR_S "a\nscale=2\\n \"%41\" #;é.bvh");
  ft_recipe_set_string(&recipe, "match", "mHead=Head;mNeck=");
  ck_assert(ft_recipe_set_from_text(&recipe, "move", "rig:手:0.1,-2,3e5@4:9;Hips:0,0,0@7", NULL));
  ck_assert(ft_recipe_set_from_text(&recipe, "contact", "left=off@3:5", NULL));
  ck_assert(ft_recipe_set_from_text(
      &recipe, "append", G_DIR_SEPARATOR_S "b.bvh@1s:;" G_DIR_SEPARATOR_S "c.bvh", NULL));
  ck_assert(ft_recipe_set_from_text(&recipe, "loop-in", "40%", NULL));

  g_autoptr(FtProject) project = ft_project_new(recipe);
  g_autoptr(GFile) home = g_file_new_for_path("/work in hand/舞.footing");

  ck_assert(ft_recipe_set_from_text(&recipe, "trim", "3:8", NULL));
  ft_project_add_cut(&project, "Step 舞", recipe);
  ck_assert(
      ft_recovery_write(recovery, &(FtProjectFile){project, source, .stamp = {5, -7}, home}, NULL));
  ft_recovery_unref(recovery);

  g_autoptr(FtProjectFile) unsaved = read_abandoned(NULL);

  ck_assert(g_file_equal(unsaved->source, source) && g_file_equal(unsaved->home, home));
  ck_assert(ft_project_equal(unsaved->project, project) && unsaved->project->current == 0);
  ck_assert(ft_stamp_equal(unsaved->stamp, (FtStamp){5, -7}));
}
END_TEST

static const char *const refusals[][2] = {
    {"[Footing Recovery]\nversion=2\nnovelty=1\n", "newer Footing"},
    {"[Footing Recovery]\nversion=1\nscale=0.3\n", "does not name its clip"},
    {"[Footing Recovery]\nsource=file:///a.bvh\nscale=big\n", "scale: "},
    {"[Footing Recovery]\nsource=a.bvh\n", "source: "},
    {"\x01\x02 rubbish", "a.recovery"},
    {"", "a.recovery"},
};

START_TEST(a_newer_or_damaged_file_is_refused_and_kept)
{
  g_autoptr(GError) error = NULL;

  ck_assert_ptr_null(read_text(refusals[_i][0], &error));
  ck_assert_msg(strstr(error->message, refusals[_i][1]) != NULL, "%s", error->message);
  ck_assert_int_eq(count_files(".recovery"), 1);
}
END_TEST

static void
keep_failure_cb(gpointer kept, const GError *error)
{
  *(GError **)kept = g_error_copy(error);
}

static void
wait_for_file(void)
{
  g_mkdir_with_parents(folder, 0700);
  while (count_files(".recovery") == 0)
    g_main_context_iteration(NULL, TRUE);
}

START_TEST(a_file_is_kept_and_held_only_while_there_is_unsaved_work)
{
  g_autoptr(FtDocument) document = open_sit();
  FtKeeper *keeper = ft_keeper_new(document, NULL, NULL);

  set_scale(document, 0.3, FALSE);
  wait_for_file();

  g_autoptr(GPtrArray) claimed = ft_recovery_claim_abandoned();

  ck_assert_int_eq(claimed->len, 0);
  ft_document_undo(document);
  ck_assert_int_eq(count_files(""), 0);
  ft_document_redo(document);
  wait_for_file();
  save(document, ft_document_get_file(document));
  ck_assert_int_eq(count_files(""), 0);
  set_scale(document, 2, FALSE);
  wait_for_file();
  ft_keeper_free(keeper);
  ck_assert_int_eq(count_files(""), 0);
  wait_for_verdict(document);
}
END_TEST

START_TEST(a_write_that_comes_after_discarding_leaves_nothing)
{
  g_autoptr(FtRecovery) recovery = ft_recovery_new();
  g_autoptr(GFile) source = g_file_new_for_path("/a.bvh");
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(FtProject) project = ft_project_new(recipe);
  FtProjectFile unsaved = {project, source};

  ck_assert(ft_recovery_write(recovery, &unsaved, NULL));
  ft_recovery_discard(recovery);
  ck_assert(ft_recovery_write(recovery, &unsaved, NULL));
  ck_assert_int_eq(count_files(""), 0);
}
END_TEST

START_TEST(a_state_folder_that_cannot_be_made_is_reported)
{
  g_autoptr(FtDocument) document = open_sit();
  g_autoptr(GError) error = NULL;
  g_autofree char *parent = g_path_get_dirname(folder);
  FtKeeper *keeper = ft_keeper_new(document, keep_failure_cb, &error);

  ck_assert(g_file_set_contents(parent, "in the way", -1, NULL));
  set_scale(document, 0.3, FALSE);
  while (error == NULL)
    g_main_context_iteration(NULL, TRUE);
  ck_assert_ptr_nonnull(strstr(error->message, folder));
  ft_keeper_free(keeper);
  wait_for_verdict(document);
}
END_TEST

static void
forget_folder(void)
{
  g_free(folder);
}

void
ft_test_add_all(TCase *tests)
{
  tcase_add_checked_fixture(tests, find_folder, forget_folder);
  tcase_add_test(tests, version_1_opens);
  tcase_add_loop_test(tests, any_name_and_every_digit_come_back, 0,
                      ft_test_is_on_unix("names that are not text") ? 2 : 1);
  tcase_add_loop_test(tests, a_newer_or_damaged_file_is_refused_and_kept, 0,
                      G_N_ELEMENTS(refusals));
  tcase_add_test(tests, a_file_is_kept_and_held_only_while_there_is_unsaved_work);
  tcase_add_test(tests, a_write_that_comes_after_discarding_leaves_nothing);
  tcase_add_test(tests, a_state_folder_that_cannot_be_made_is_reported);
}
