#include "ft-sl-skeleton.h"
#include "ft-test-recipe.h"

/* Metres from the floor to the lowest joint in mid-clip, worked out apart from Footing by the
 * formula of Second Life's viewer, to the centimetre. */
static const char *const avatars[] = {"avatar=1", "avatar=1/3", "scale=1/3", "avatar=1.5"};
static const struct {
  const char *file;
  double lowest[G_N_ELEMENTS(avatars)];
} table[] = {
    {"second-life/avastar_lay.bvh", {0.05, -0.62, 0.02, 0.55}},
    {"second-life/avastar_lay.anim", {0.05, -0.62, 0.02, 0.55}},
    {"second-life/linden_stand.anim", {0.01, 0.01, 0.00, 0.01}},
    {"second-life/linden_sit_ground.anim", {0.01, -0.57, 0.00, 0.44}},
};

static FtStage *
new_stage(FtClip *clip, const char *settings)
{
  g_autoptr(FtResult) result = ft_test_try_recipe(clip, settings, NULL);

  return ft_stage_new(result->clip, &result->avatar);
}

static FtVec3
get_position(const FtStage *stage, double frame, const char *joint)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  ft_stage_read_pose(stage, frame, pose);
  return pose[ft_skeleton_find_joint(stage->rig->skeleton, joint)].position;
}

START_TEST(second_life_puts_the_lowest_joint_where_its_viewer_does)
{
  g_autoptr(FtClip) clip = ft_test_load_shared(table[_i].file);

  for (size_t a = 0; a < G_N_ELEMENTS(avatars); a++) {
    /* The table is of the keys alone. */
    g_autofree char *settings = g_strchomp(g_strconcat("drop-constraints ", avatars[a], NULL));
    g_autoptr(FtStage) stage = new_stage(clip, settings);
    g_autofree FtTransform *pose = ft_stage_new_pose(stage);
    double lowest = INFINITY;

    ft_stage_read_pose(stage, stage->first_frame + (stage->n_frames - 1) / 2.0, pose);
    for (int j = 0; j < FT_SL_N_BONES; j++) {
      if (stage->rig->roles->parts[j] != FT_PART_APPENDAGE)
        lowest = fmin(lowest, pose[j].position.y);
    }
    ft_assert_near(lowest, table[_i].lowest[a], 0.01);
  }
}
END_TEST

START_TEST(the_file_body_is_scaled_but_its_travel_is_not)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtStage) stage = new_stage(clip, "body=file avatar=0.3");
  FtVec3 start = ft_test_get_position(clip, 0, "hip");
  FtVec3 hips = ft_test_get_position(clip, 150, "hip");
  FtVec3 hand = ft_test_get_position(clip, 150, "lHand");
  FtVec3 expected = ft_vec3_add_scaled(ft_vec3_sub(hips, start), start, 0.3);

  expected = ft_vec3_add_scaled(expected, ft_vec3_sub(hand, hips), 0.3);
  ft_assert_vec3_near(get_position(stage, 150, "lHand"), ft_vec3_scale(expected, 0.0254), 1e-9);
}
END_TEST

START_TEST(second_life_ignores_offsets_and_absolute_height)
{
  g_autoptr(FtClip) clip =
      ft_test_clip_from_text("HIERARCHY ROOT hip { OFFSET 0 0 0\n"
                             "CHANNELS 6 Xposition Yposition Zposition Xrotation Zrotation "
                             "Yrotation JOINT lThigh { OFFSET 9 9 9 CHANNELS 1 Xrotation\n"
                             "End Site { OFFSET 0 -50 0 } } }\n"
                             "MOTION\nFrames: 2\nFrame Time: 0.1\n"
                             "5 500 0 0 0 0 0\n5 490 20 0 0 0 0\n");
  g_autoptr(FtStage) stage = new_stage(clip, "body=second-life unit=in avatar=0.5");

  ft_assert_vec3_near(get_position(stage, 1, "mPelvis"), ft_vec3(0, 1.061 / 2 - 0.254, 0.508),
                      1e-9);
  ft_assert_near(get_position(stage, 1, "mFootLeft").y, -0.254, 0.001);
}
END_TEST

/* The same hips and thigh, spelt with Y up and with Z up, where (x, y, z) becomes (x, −z, y). */
START_TEST(second_life_takes_the_same_pose_whichever_axis_is_up)
{
  g_autoptr(FtClip) y_up = ft_test_clip_from_text(
      "ROOT hip { OFFSET 0 0 0 CHANNELS 5 Xposition Yposition Zposition Yrotation Xrotation\n"
      "JOINT lThigh { OFFSET 4 -2 1 CHANNELS 2 Xrotation Zrotation End Site { OFFSET 0 -9 0 } } }\n"
      "MOTION\nFrames: 2\nFrame Time: 0.1\n1 40 3 20 5 0 0\n6 35 9 70 -15 40 25\n");
  g_autoptr(FtClip) z_up = ft_test_clip_from_text(
      "ROOT hip { OFFSET 0 0 0 CHANNELS 5 Xposition Yposition Zposition Zrotation Xrotation\n"
      "JOINT lThigh { OFFSET 4 -1 -2 CHANNELS 2 Xrotation Yrotation End Site { OFFSET 0 0 -9 } } "
      "}\n"
      "MOTION\nFrames: 2\nFrame Time: 0.1\n1 -3 40 20 5 0 0\n6 -9 35 70 -15 40 -25\n");
  g_autoptr(FtStage) a = new_stage(y_up, "body=second-life unit=in avatar=0.5 up=y");
  g_autoptr(FtStage) b = new_stage(z_up, "body=second-life unit=in avatar=0.5 up=z");
  g_autofree FtTransform *pose_a = ft_stage_new_pose(a);
  g_autofree FtTransform *pose_b = ft_stage_new_pose(b);

  ck_assert_int_eq(ft_clip_get_info(b->clip)->up, FT_UP_Z);
  ft_stage_read_pose(a, 1, pose_a);
  ft_stage_read_pose(b, 1, pose_b);
  for (int j = 0; j < FT_SL_N_BONES; j++) {
    ft_assert_vec3_near(pose_b[j].position, pose_a[j].position, 1e-12);
    ft_assert_near(ft_quat_angle_between(pose_b[j].rotation, pose_a[j].rotation), 0, 1e-12);
  }
}
END_TEST

START_TEST(a_frame_may_lie_between_two_or_past_the_end)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("walk.bvh");
  g_autoptr(FtStage) stage = new_stage(clip, "body=file");
  int last = ft_clip_get_info(clip)->n_frames - 1;

  ft_assert_vec3_near(
      get_position(stage, 7.25, "hip"),
      ft_vec3_lerp(get_position(stage, 7, "hip"), get_position(stage, 8, "hip"), 0.25), 1e-12);
  ft_assert_vec3_near(get_position(stage, 1e9, "hip"), get_position(stage, last, "hip"), 0);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  if (ft_test_have_shared("second-life"))
    tcase_add_loop_test(tests, second_life_puts_the_lowest_joint_where_its_viewer_does, 0,
                        G_N_ELEMENTS(table));
  tcase_add_test(tests, the_file_body_is_scaled_but_its_travel_is_not);
  tcase_add_test(tests, second_life_ignores_offsets_and_absolute_height);
  tcase_add_test(tests, second_life_takes_the_same_pose_whichever_axis_is_up);
  tcase_add_test(tests, a_frame_may_lie_between_two_or_past_the_end);
}
