#include "ft-test.h"

#define N_ORDERS 6
#define N_TRIES 2000

static FtEulerOrder
make_order(int index, int n_axes)
{
  int step = 1 + index / 3;

  return (FtEulerOrder){n_axes, {index % 3, (index + step) % 3, (index + 2 * step) % 3}};
}

/* By plane trigonometry, with no quaternion. */
static FtVec3
turn_by_angles(const FtEulerOrder *order, const double *degrees, FtVec3 v)
{
  for (int i = order->n_axes - 1; i >= 0; i--) {
    FtAxis a = (order->axes[i] + 1) % 3, b = (order->axes[i] + 2) % 3;
    double radians = degrees[i] * G_PI / 180;
    FtVec3 old = v;

    v.at[a] = cos(radians) * old.at[a] - sin(radians) * old.at[b];
    v.at[b] = sin(radians) * old.at[a] + cos(radians) * old.at[b];
  }
  return v;
}

START_TEST(sines_are_the_c_librarys_at_any_angle)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int i = 0; i < 50 * N_TRIES; i++) {
    double degrees = g_rand_double_range(rand, -1, 1) * pow(10, i % 19 - 3);
    long double radians = remainder(degrees, 720) * acosl(-1) / 360;
    FtSine half = ft_sine_of_half(degrees);

    ft_assert_near(half.sine, (double)sinl(radians), 1e-15);
    ft_assert_near(half.cosine, (double)cosl(radians), 1e-15);
  }
}
END_TEST

START_TEST(half_turns_are_exact)
{
  static const FtSine quadrants[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

  for (int n = -40; n <= 40; n++) {
    ft_assert_near(ft_sine_of_half(180.0 * n).sine, quadrants[(n + 40) % 4].sine, 0);
    ft_assert_near(ft_sine_of_half(180.0 * n).cosine, quadrants[(n + 40) % 4].cosine, 0);
  }
}
END_TEST

START_TEST(angles_found_for_any_rotation_turn_a_point_as_it_does)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  FtEulerOrder order = make_order(_i, 3);

  for (int i = 0; i < N_TRIES; i++) {
    FtQuat q = ft_test_random_quat(rand);
    FtVec3 point = ft_test_random_vec3(rand, 1);
    FtVec3 angles = ft_test_random_vec3(rand, 720);

    ft_quat_to_euler_near(q, &order, angles.at);
    ft_assert_vec3_near(turn_by_angles(&order, angles.at, point), ft_quat_rotate(q, point), 1e-10);
  }
}
END_TEST

START_TEST(angles_come_back_with_their_whole_turns_on_one_two_or_three_axes)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);

  for (int i = 0; i < N_TRIES; i++) {
    FtEulerOrder order = make_order(_i, 1 + i % 3);
    FtVec3 angles = ft_test_random_vec3(rand, 720);
    FtVec3 point = ft_test_random_vec3(rand, 1);
    FtVec3 found = ft_vec3_add(angles, ft_test_random_vec3(rand, 30));
    FtQuat q = ft_quat_from_euler(&order, angles.at);

    ft_assert_vec3_near(ft_quat_rotate(q, point), turn_by_angles(&order, angles.at, point), 1e-12);
    ft_quat_to_euler_near(q, &order, found.at);
    for (int axis = 0; axis < order.n_axes; axis++)
      ft_assert_near(found.at[axis], angles.at[axis], 1e-7);
  }
}
END_TEST

START_TEST(at_and_near_gimbal_lock_the_pose_holds)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  FtEulerOrder order = make_order(_i, 3);

  for (int i = 0; i < N_TRIES; i++) {
    FtVec3 angles = ft_test_random_vec3(rand, 180);
    double miss = i % 5 == 0 ? 0 : pow(10, g_rand_double_range(rand, -12, -1));

    angles.y = (g_rand_boolean(rand) ? 90 : -90) + (g_rand_boolean(rand) ? miss : -miss);

    FtQuat q = ft_quat_from_euler(&order, angles.at);
    FtVec3 found = miss == 0 ? angles : ft_test_random_vec3(rand, 180);

    ft_quat_to_euler_near(q, &order, found.at);
    ft_assert_near(ft_quat_angle_between(q, ft_quat_from_euler(&order, found.at)), 0, 1e-6);
    if (miss == 0)
      ft_assert_vec3_near(found, angles, 1e-9);
  }
}
END_TEST

START_TEST(slerp_moves_evenly_along_the_shortest_arc)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int i = 0; i < N_TRIES; i++) {
    FtVec3 axis = ft_vec3_normalize(ft_test_random_vec3(rand, 1));
    double angle = 3.14 * pow(10, -g_rand_double_range(rand, 0, i % 2 == 0 ? 1 : 9));
    double t = g_rand_double(rand);
    FtQuat from = ft_test_random_quat(rand);
    /* A further whole turn gives the same rotation with the opposite sign. */
    FtQuat to = ft_quat_multiply(from, ft_quat_from_axis_angle(axis, angle + 2 * G_PI * (i % 3)));
    FtQuat expected = ft_quat_multiply(from, ft_quat_from_axis_angle(axis, t * angle));

    ft_assert_near(ft_quat_angle_between(from, to), angle, 1e-12);
    ft_assert_near(ft_quat_angle_between(ft_quat_slerp(from, to, t), expected), 0, 1e-9);
  }
}
END_TEST

START_TEST(a_turn_between_directions_also_joins_opposites)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int i = 0; i < N_TRIES; i++) {
    FtVec3 from = i < 6 ? ft_up_get_vector(i) : ft_test_random_vec3(rand, 5);
    FtVec3 to = i < N_TRIES / 2 ? ft_vec3_scale(from, -2) : ft_test_random_vec3(rand, 5);

    ft_assert_vec3_near(ft_quat_rotate(ft_quat_between(from, to), ft_vec3_normalize(from)),
                        ft_vec3_normalize(to), 1e-9);
  }
  ft_assert_near(ft_quat_between(ft_vec3(0, 0, 0), ft_vec3(1, 2, 3)).w, 1, 0);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, sines_are_the_c_librarys_at_any_angle);
  tcase_add_test(tests, half_turns_are_exact);
  tcase_add_loop_test(tests, angles_found_for_any_rotation_turn_a_point_as_it_does, 0, N_ORDERS);
  tcase_add_loop_test(tests, angles_come_back_with_their_whole_turns_on_one_two_or_three_axes, 0,
                      N_ORDERS);
  tcase_add_loop_test(tests, at_and_near_gimbal_lock_the_pose_holds, 0, N_ORDERS);
  tcase_add_test(tests, slerp_moves_evenly_along_the_shortest_arc);
  tcase_add_test(tests, a_turn_between_directions_also_joins_opposites);
}
