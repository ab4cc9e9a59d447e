#include "ft-analysis.h"
#include "ft-test-recipe.h"

static FtAnalysis *
analyse(FtClip *clip, const char *settings, GCancellable *cancellable)
{
  g_autoptr(FtResult) result = ft_test_try_recipe(clip, settings, NULL);
  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);

  return ft_analysis_new(stage, cancellable);
}

START_TEST(a_walk_always_has_a_foot_down_and_never_flies)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("walk.bvh");
  g_autoptr(FtAnalysis) analysis = analyse(clip, "", NULL);
  int n_on_one_foot = 0;

  for (int k = 0; k < analysis->n_frames; k++) {
    int frame = analysis->first_frame + k;
    int n_down = 0;

    for (int i = 0; i < analysis->n_footprints; i++)
      n_down += analysis->footprints[i].first <= frame && frame <= analysis->footprints[i].last;
    ck_assert(n_down > 0 && !analysis->in_flight[k]);
    n_on_one_foot += n_down == 1;
  }
  /* A walker spends about a quarter of the time on both feet. */
  ft_assert_near((double)n_on_one_foot / analysis->n_frames, 0.75, 0.15);
}
END_TEST

START_TEST(a_print_smears_by_the_travel_that_the_steps_do_not_make)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("walk.bvh");
  g_autoptr(FtAnalysis) analysis = analyse(clip, "scale=1.5 avatar=1", NULL);

  ck_assert_int_ge(analysis->n_footprints, 6);
  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];
    double inches = ft_test_get_position(clip, print->last, "hip").z -
                    ft_test_get_position(clip, print->first, "hip").z;

    ft_assert_near(print->end.z - print->start.z, 0.5 * 0.0254 * inches, 0.04);
    ft_assert_near(print->heading.z, 1, 0.05);
    ck_assert((print->start.x > 0) == (print->side == FT_LEFT));
  }
}
END_TEST

START_TEST(any_rig_and_length_gives_finite_numbers)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) clip = ft_test_random_clip(rand, 1 + 3 * _i, _i);
  g_autoptr(FtAnalysis) analysis = analyse(clip, "ground", NULL);

  ck_assert_int_eq(analysis->n_frames, _i);
  ck_assert(isfinite(analysis->slide_speed));
  for (int k = 0; k < analysis->n_frames; k++)
    ck_assert(isfinite(analysis->clearance[k]) && isfinite(analysis->footing[k]));
}
END_TEST

START_TEST(cancelling_gives_nothing)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("walk.bvh");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();

  g_cancellable_cancel(cancellable);
  ck_assert_ptr_null(analyse(clip, "", cancellable));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_walk_always_has_a_foot_down_and_never_flies);
  tcase_add_test(tests, a_print_smears_by_the_travel_that_the_steps_do_not_make);
  tcase_add_loop_test(tests, any_rig_and_length_gives_finite_numbers, 0, 12);
  tcase_add_test(tests, cancelling_gives_nothing);
}
