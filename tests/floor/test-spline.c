#include "ft-spline.h"
#include "ft-test.h"

#define N 400

START_TEST(firm_steps_are_taken_about_their_middle_and_then_die_away)
{
  FtWish wishes[N] = {0};

  for (int k = 191; k <= 210; k++)
    wishes[k] = (FtWish){ft_vec3(1, 0, -2), 1e9};

  g_autofree FtVec3 *curve = ft_spline_fit(wishes, N, FT_WISH_STEPS, 5);

  for (int k = 190; k <= 210; k++)
    ft_assert_vec3_near(curve[k], ft_vec3(k - 200, 0, 2 * (200 - k)), 1e-4);
  ck_assert_double_gt(curve[211].x, curve[210].x);
  for (int k = 211; k < N; k++)
    ck_assert_double_ge(curve[k].x, 0);
  ft_assert_near(curve[N - 1].x, 0, 1e-9);
}
END_TEST

START_TEST(a_steady_value_is_met_by_the_share_of_its_weight)
{
  FtWish wishes[N];

  for (int k = 0; k < N; k++)
    wishes[k] = (FtWish){ft_vec3(0, 8, 0), 3};

  /* From no frames at all. */
  g_autofree FtVec3 *curve = ft_spline_fit(wishes, _i, FT_WISH_VALUES, 5);

  for (int k = 0; k < _i; k++)
    ft_assert_near(curve[k].y, 6, 1e-9);
}
END_TEST

START_TEST(a_cover_is_smooth_and_hardly_higher_than_it_must_be)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  double needs[N] = {0}, cover[N];
  const double sigma = 9;

  for (int i = 0; i < 12; i++)
    needs[g_rand_int_range(rand, 50, 300)] = g_rand_double(rand);
  memcpy(cover, needs, sizeof needs);
  ft_spline_cover(cover, N, sigma);
  for (int k = 1; k < N - 1; k++) {
    ck_assert_double_ge(cover[k], 0.99 * needs[k] - 1e-12);
    ck_assert_double_lt(cover[k], 1.06);
    ck_assert_double_lt(fabs(cover[k - 1] - 2 * cover[k] + cover[k + 1]), 2 / (sigma * sigma));
  }
  ft_assert_near(cover[N - 1], 0, 1e-12);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, firm_steps_are_taken_about_their_middle_and_then_die_away);
  tcase_add_loop_test(tests, a_steady_value_is_met_by_the_share_of_its_weight, 0, 5);
  tcase_add_loop_test(tests, a_cover_is_smooth_and_hardly_higher_than_it_must_be, 0, 10);
}
