#include "ft-fix.h"
#include "ft-test-recipe.h"

/* The sample sit is saved through one recipe and reopened with another. */
static const struct {
  const char *saved_with, *opened_with, *fixed, *promise;
} fixes[] = {
    {"", "avatar=0.3", "scale=0.3", "Scale the clip to 0.30"},
    {"", "avatar=2 body=file fps=15", "body=file fps=15 scale=2", "Scale the clip to 2.00"},
    {"", "avatar=1 scale=0.3", "", "Scale the clip to 1.00"},
    {"scale=0.3", "", "made-for=0.3", "made for size 0.30"},
    {"scale=0.3", "avatar=0.6", "made-for=0.3 scale=2", "made for size 0.30"},
    {"offset=0,-80,0", "", "ground", "keep the body on the floor"},
    {"offset=0,-80,0", "avatar=0.3", "scale=0.3 ground", "Scale the clip to 0.30"},
    {"", "offset=5,200,0", "offset=5,0,0", "Reset the height"},
    {"", "ground offset=0,200,0", "ground", "Reset the height"},
    {"", "to-up=z offset=0,200,0", "to-up=z", "Reset the height"},
};

static FtVerdict *
judge(FtClip *source, FtRecipe *recipe)
{
  g_autoptr(FtResult) result = ft_result_new(source, recipe, NULL, NULL);

  return ft_verdict_new(result, -1, NULL);
}

START_TEST(the_fix_is_the_least_that_mends_the_fault)
{
  g_autoptr(FtClip) sample = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtClip) saved = ft_test_apply_recipe(sample, fixes[_i].saved_with);
  g_autofree char *text = ft_test_clip_to_text(saved);
  g_autoptr(FtClip) source = ft_test_clip_from_text(text);
  g_autoptr(FtRecipe) recipe = ft_test_recipe(fixes[_i].opened_with);
  g_autoptr(FtRecipe) expected = ft_test_recipe(fixes[_i].fixed);
  g_autoptr(FtVerdict) before = judge(source, recipe);
  g_autofree char *promise = ft_fix_describe(before);
  g_autoptr(FtRecipe) fixed = ft_fix_floor(source, before, NULL, NULL, NULL);
  g_autoptr(FtVerdict) after = judge(source, fixed);

  ck_assert(ft_fix_exists(before));
  ck_assert_msg(strstr(promise, fixes[_i].promise) != NULL, "%s", promise);
  ck_assert(ft_recipe_equal(fixed, expected));
  ck_assert_str_eq(after->headline, "On the floor");
  ck_assert(!ft_fix_exists(after));
  ck_assert_int_eq(after->worst_frame, -1);
}
END_TEST

START_TEST(hips_that_cannot_move_have_no_fix)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(
      "HIERARCHY ROOT Base { OFFSET 0 50 0 CHANNELS 1 Yrotation End Site { OFFSET 0 100 0 } }\n"
      "MOTION\nFrames: 1\nFrame Time: 0.1\n0\n");
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(FtVerdict) verdict = judge(clip, recipe);
  g_autofree char *reason = ft_fix_describe(verdict);
  g_autofree char *done = NULL;
  g_autoptr(FtRecipe) fixed = ft_fix_floor(clip, verdict, &done, NULL, NULL);

  ck_assert_int_eq(verdict->kind, FT_FLOATS);
  ck_assert(!ft_fix_exists(verdict));
  ck_assert(ft_recipe_equal(fixed, recipe));
  ck_assert_ptr_null(done);
  ck_assert_ptr_nonnull(strstr(reason, "no position channel"));
}
END_TEST

START_TEST(a_fix_can_be_cancelled)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtRecipe) recipe = ft_test_recipe("avatar=0.3");
  g_autoptr(FtVerdict) verdict = judge(clip, recipe);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;

  g_cancellable_cancel(cancellable);
  ck_assert_ptr_null(ft_fix_floor(clip, verdict, NULL, cancellable, &error));
  ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, the_fix_is_the_least_that_mends_the_fault, 0, G_N_ELEMENTS(fixes));
  tcase_add_test(tests, hips_that_cannot_move_have_no_fix);
  tcase_add_test(tests, a_fix_can_be_cancelled);
}
