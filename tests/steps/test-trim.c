#include "ft-error.h"
#include "ft-test-recipe.h"

/* Of ten frames at 10 fps. */
static const struct {
  const char *recipe;
  const char *kept;
} trims[] = {
    {"trim=2:5", "2345"},
    {"trim=7:", "789"},
    {"trim=:1", "01"},
    {"trim=4:4", "4"},
    {"trim=8:500", "89"},
    {"trim=0.3s:0,52s", "345"},
    {"trim=1:0.2s", "12"},
    {"reference=first trim=6:8", "0678"},
    {"reference=first trim=0:2", "012"},
    {"reference=first trim=0s:0.2s", "0123"},
    {"reference=first trim=3:7 fps=5", "0357"},
};

START_TEST(a_trim_keeps_both_ends_and_the_reference)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(10, "0.1");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, trims[_i].recipe);
  g_autoptr(GString) kept = g_string_new(NULL);

  for (int frame = 0; frame < ft_clip_get_info(clip)->n_frames; frame++) {
    double shown = ft_test_get_value(clip, frame, 0);

    g_string_append_printf(kept, "%g", shown);
    if (frame >= ft_clip_get_first_motion_frame(clip)) {
      ft_assert_near(ft_clip_frame_to_source(clip, frame), shown, 1e-12);
      ft_assert_near(ft_clip_frame_from_source(clip, shown), frame, 1e-12);
    }
  }
  ck_assert_str_eq(kept->str, trims[_i].kept);
}
END_TEST

static const char *const empty_trims[] = {"trim=10:", "trim=1e300s:", "trim=5:0.1s",
                                          "reference=first trim=:0"};

START_TEST(a_trim_that_keeps_no_motion_is_refused)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(10, "0.1");
  g_autoptr(GError) error = NULL;

  ck_assert_ptr_null(ft_test_try_recipe(source, empty_trims[_i], &error));
  ck_assert(g_error_matches(error, FT_ERROR, FT_ERROR_VALUE));
}
END_TEST

START_TEST(only_an_end_past_the_clip_draws_a_warning)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(10, "0.1");
  g_autoptr(FtResult) within = ft_test_try_recipe(source, "trim=:9", NULL);
  g_autoptr(FtResult) past = ft_test_try_recipe(source, "trim=:10", NULL);

  ck_assert_uint_eq(within->warnings->len, 0);
  ck_assert_uint_eq(past->warnings->len, 1);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_trim_keeps_both_ends_and_the_reference, 0, G_N_ELEMENTS(trims));
  tcase_add_loop_test(tests, a_trim_that_keeps_no_motion_is_refused, 0, G_N_ELEMENTS(empty_trims));
  tcase_add_test(tests, only_an_end_past_the_clip_draws_a_warning);
}
