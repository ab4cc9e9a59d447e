#include "ft-ik.h"
#include "ft-test.h"

/* Bones of 4 and 3, with a twist joint part of the way down the first. */
static const char leg[] =
    "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation\n"
    "JOINT Thigh { OFFSET 1 0 0 CHANNELS 3 Yrotation Xrotation Zrotation\n"
    "JOINT Twist { OFFSET 0 -2 0 CHANNELS 1 Yrotation\n"
    "JOINT Knee { OFFSET 0 -2 0 CHANNELS 1 Xrotation\n"
    "JOINT Ankle { OFFSET 0 -3 0 CHANNELS 3 Xrotation Zrotation Yrotation\n"
    "End Site { OFFSET 0 0 1 } } } } } }\n"
    "MOTION\nFrames: 0\nFrame Time: 0.1\n";
static const FtLimb limb = {FT_NO_JOINT, 1, 3, 4, FT_NO_JOINT};

enum { KNEE_COLUMN = 7, N_COLUMNS = 11 };

static FtIkLimb
pose_limb(const FtSkeleton *skeleton, const double *row)
{
  FtTransform knee = ft_row_get_world(skeleton, row, limb.middle);

  return (FtIkLimb){ft_row_get_world(skeleton, row, limb.upper), knee,
                    ft_row_get_world(skeleton, row, limb.end),
                    ft_quat_rotate(knee.rotation, ft_vec3(1, 0, 0))};
}

START_TEST(the_end_meets_any_goal_in_reach_and_points_at_any_other)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(leg);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;

  for (int trial = 0; trial < 500; trial++) {
    double row[N_COLUMNS];

    for (int i = 0; i < N_COLUMNS; i++)
      row[i] = g_rand_double_range(rand, -80, 80);
    row[KNEE_COLUMN] = trial % 5 == 0 ? 0 : fabs(row[KNEE_COLUMN]);

    FtIkLimb posed = pose_limb(skeleton, row);
    FtVec3 way = ft_vec3_normalize(ft_test_random_vec3(rand, 1));
    double distance = g_rand_double_range(rand, 1.1, 9);
    FtTransform goal = {ft_vec3_add_scaled(posed.upper.position, way, distance),
                        ft_test_random_quat(rand)};

    ft_ik_reach(skeleton, limb, &posed, goal, row);

    FtTransform end = pose_limb(skeleton, row).end;

    ft_assert_vec3_near(end.position,
                        ft_vec3_add_scaled(posed.upper.position, way, fmin(distance, 7)), 1e-6);
    ft_assert_near(ft_quat_angle_between(end.rotation, goal.rotation), 0, 1e-6);
    ck_assert(row[KNEE_COLUMN] > -1e-4);
  }
}
END_TEST

START_TEST(a_straight_limb_bends_about_its_hinge)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(leg);
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  double row[N_COLUMNS] = {0};
  FtIkLimb posed = pose_limb(skeleton, row);

  ft_ik_reach(skeleton, limb, &posed, (FtTransform){ft_vec3(1, -5, 0), FT_QUAT_IDENTITY}, row);
  ft_assert_near(row[KNEE_COLUMN], 90, 1e-9);
  ft_assert_vec3_near(pose_limb(skeleton, row).middle.position, ft_vec3(1, -3.2, 2.4), 1e-9);
}
END_TEST

START_TEST(a_softened_limb_never_locks_straight)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(leg);
  double row[N_COLUMNS] = {[KNEE_COLUMN] = 90};
  FtIkLimb posed = pose_limb(ft_clip_get_info(clip)->skeleton, row);

  ft_assert_near(ft_ik_soften(&posed, 4), 4, 0);
  ft_assert_near(ft_ik_soften(&posed, 5.05), 5.05, 1e-4);
  ck_assert_double_gt(ft_ik_soften(&posed, 100), 6);
  ck_assert_double_lt(ft_ik_soften(&posed, 100), 6.9);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, the_end_meets_any_goal_in_reach_and_points_at_any_other);
  tcase_add_test(tests, a_straight_limb_bends_about_its_hinge);
  tcase_add_test(tests, a_softened_limb_never_locks_straight);
}
