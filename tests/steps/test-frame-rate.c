#include "ft-error.h"
#include "ft-test-recipe.h"

static const struct {
  const char *frame_time;
  const char *recipe;
  double step; /* Source frames for each new one. */
  int n_before, n_after;
} changes[] = {
    {"0.008333", "fps=30", 4, 121, 31},
    {"0.008333", "fps=100", 1.2, 121, 101},
    {"0.033333", "fps=24", 1.25, 32, 26}, /* 24.8 steps: the last sample is clamped. */
    {"0.033333", "fps=4", 7.5, 33, 5},
    {"0.033333", "fps=29.97", 30 / 29.97, 1001, 1000},
    {"0.033367", "fps=30", 1 / 0.033367 / 30, 1001, 1002},
    {"0.1", "fps=2184", 10.0 / 2184, 2, 219},
    {"0.1", "fps=1", 10, 3, 1},
    {"0.1", "fps=60", 0, 1, 1},
    {"0.1", "fps=60", 0, 0, 0},
};

START_TEST(samples_fall_evenly_and_the_duration_holds)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(changes[_i].n_before, changes[_i].frame_time);
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, changes[_i].recipe);

  ck_assert_int_eq(ft_clip_get_info(clip)->n_frames, changes[_i].n_after);
  ft_assert_near(ft_clip_get_duration(clip), ft_clip_get_duration(source),
                 0.5 / ft_clip_get_rate(clip));
  for (int k = 0; k < changes[_i].n_after; k++)
    ft_assert_near(ft_test_get_value(clip, k, 0),
                   fmin(k * changes[_i].step, changes[_i].n_before - 1), 1e-6);
}
END_TEST

START_TEST(a_multiple_of_the_rate_keeps_every_key_exactly)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(FtClip) source = ft_test_random_clip(rand, 12, 20);
  g_autoptr(FtClip) faster = ft_test_apply_recipe(source, "fps=210");
  g_autoptr(FtClip) back = ft_test_apply_recipe(faster, "fps=30");

  ft_test_assert_same_rows(back, source, 0);
}
END_TEST

START_TEST(between_frames_each_joint_takes_the_shortest_arc)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(FtClip) source = ft_test_random_clip(rand, 12, 30);
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "fps=150");
  FtTransform from[12], to[12], between[12];

  for (int k = 0; k < 29 * 5; k++) {
    double t = k % 5 / 5.0;

    ft_clip_read_local(source, k / 5, from);
    ft_clip_read_local(source, k / 5 + 1, to);
    ft_clip_read_local(clip, k, between);
    for (int j = 0; j < 12; j++) {
      double arc = ft_quat_angle_between(from[j].rotation, to[j].rotation);

      ft_assert_near(ft_quat_angle_between(from[j].rotation, between[j].rotation), t * arc, 1e-7);
      ft_assert_near(ft_quat_angle_between(between[j].rotation, to[j].rotation), (1 - t) * arc,
                     1e-7);
      ft_assert_vec3_near(between[j].position, ft_vec3_lerp(from[j].position, to[j].position, t),
                          1e-6);
    }
  }
}
END_TEST

START_TEST(a_turn_through_180_degrees_does_not_swing_back)
{
  g_autoptr(FtClip) source = ft_test_load_case("euler-wrap.bvh");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "fps=50");

  ft_assert_vec3_near(ft_test_get_position(clip, 1, "Head"), ft_vec3(-3, 145, -14), 1e-4);
}
END_TEST

START_TEST(a_pose_in_gimbal_lock_holds_still)
{
  g_autoptr(FtClip) source = ft_test_load_case("gimbal-lock.bvh");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "fps=100");

  for (int k = 0; k < 9; k++)
    ft_assert_vec3_near(ft_test_get_position(clip, k, "Head"), ft_vec3(11.2972, 81.2037, 55), 1e-4);
}
END_TEST

START_TEST(the_reference_frame_is_not_blended_into_the_motion)
{
  static const double expected[] = {0, 1, 1.5, 2};
  g_autoptr(FtClip) source = ft_test_counting_clip(3, "0.1");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "reference=first fps=20");

  ck_assert_int_eq(ft_clip_get_info(clip)->n_frames, 4);
  for (int k = 0; k < 4; k++)
    ft_assert_near(ft_test_get_value(clip, k, 0), expected[k], 0);
}
END_TEST

START_TEST(the_rate_that_a_clip_has_keeps_its_frame_time)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(3, "0.008333");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "fps=120");

  ck_assert_double_eq(ft_clip_get_info(clip)->frame_time, 0.008333);
}
END_TEST

START_TEST(a_result_past_the_limit_is_refused)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(3, "900000");
  g_autoptr(GError) error = NULL;

  ck_assert_ptr_null(ft_test_try_recipe(source, "fps=2184", &error));
  ck_assert(g_error_matches(error, FT_ERROR, FT_ERROR_LIMIT));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, samples_fall_evenly_and_the_duration_holds, 0, G_N_ELEMENTS(changes));
  tcase_add_test(tests, a_multiple_of_the_rate_keeps_every_key_exactly);
  tcase_add_test(tests, between_frames_each_joint_takes_the_shortest_arc);
  tcase_add_test(tests, a_turn_through_180_degrees_does_not_swing_back);
  tcase_add_test(tests, a_pose_in_gimbal_lock_holds_still);
  tcase_add_test(tests, the_reference_frame_is_not_blended_into_the_motion);
  tcase_add_test(tests, the_rate_that_a_clip_has_keeps_its_frame_time);
  tcase_add_test(tests, a_result_past_the_limit_is_refused);
}
