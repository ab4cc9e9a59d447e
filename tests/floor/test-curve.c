#include "ft-curve.h"
#include "ft-test.h"

#define N 201

static const double sigmas[] = {0.3, 1, 2.7, 12};

START_TEST(a_blur_has_the_weight_and_width_asked_for)
{
  double curve[N] = {[N / 2] = 1};
  double sum = 0, variance = 0;

  ft_curve_smooth(curve, N, sigmas[_i], FALSE);
  for (int k = 0; k < N; k++) {
    int distance = k - N / 2;

    sum += curve[k];
    variance += curve[k] * distance * distance;
  }
  ft_assert_near(sum, 1, 1e-12);
  ft_assert_near(sqrt(variance), sigmas[_i], 1e-9);
}
END_TEST

START_TEST(a_blur_keeps_a_line_of_any_length)
{
  for (int n = 1; n < 40; n++) {
    double curve[N];

    for (int k = 0; k < n; k++)
      curve[k] = 3 - 0.5 * k;
    ft_curve_smooth(curve, n, sigmas[_i], FALSE);
    for (int k = 0; k < n; k++)
      ft_assert_near(curve[k], 3 - 0.5 * k, 1e-9);
  }
}
END_TEST

START_TEST(a_cyclic_blur_has_no_seam)
{
  double curve[N];
  double pace = 2 * G_PI / (N - 1);

  for (int k = 0; k < N; k++)
    curve[k] = cos(pace * k);
  ft_curve_smooth(curve, N, 12, TRUE);
  for (int k = 0; k < N; k++)
    ft_assert_near(curve[k], exp(-pow(12 * pace, 2) / 2) * cos(pace * k), 0.002);
}
END_TEST

START_TEST(time_beyond_a_level_runs_from_crossing_to_crossing)
{
  const double curve[] = {0, 4, 4, 2, 0};

  ft_assert_near(ft_curve_get_time_beyond(curve, 5, (FtRun){1, 3}, 1), 3.5 - 0.25, 1e-12);
}
END_TEST

START_TEST(only_short_gaps_between_runs_are_bridged)
{
  guint8 flags[] = {0, 1, 0, 1, 0, 0, 1, 0};
  const guint8 expected[] = {0, 1, 1, 1, 0, 0, 1, 0};

  ft_runs_bridge(flags, 8, 1.5);
  ck_assert_mem_eq(flags, expected, sizeof flags);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_blur_has_the_weight_and_width_asked_for, 0, G_N_ELEMENTS(sigmas));
  tcase_add_loop_test(tests, a_blur_keeps_a_line_of_any_length, 0, G_N_ELEMENTS(sigmas));
  tcase_add_test(tests, a_cyclic_blur_has_no_seam);
  tcase_add_test(tests, time_beyond_a_level_runs_from_crossing_to_crossing);
  tcase_add_test(tests, only_short_gaps_between_runs_are_bridged);
}
