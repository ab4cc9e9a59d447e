#include "ft-bundle.h"
#include "ft-test.h"

static const char arm[] = "HIERARCHY\n"
                          "ROOT Base { OFFSET 7 8 9\n"
                          "CHANNELS 5 Xposition Yposition Zrotation Xrotation Yrotation\n"
                          "JOINT Tip { OFFSET 1 0 0\n"
                          "CHANNELS 1 Zrotation\n"
                          "End Site { OFFSET 2 0 0 } } }\n"
                          "MOTION\nFrames: 2\nFrame Time: 0.1\n"
                          "1 2 90 0 0 0\n"
                          "3 6 90 90 90 0\n";

START_TEST(position_channels_replace_the_offset_axis_by_axis)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(arm);

  ft_assert_vec3_near(ft_test_get_position(clip, 0, "Base"), ft_vec3(1, 2, 9), 0);
}
END_TEST

START_TEST(the_last_rotation_channel_applies_first)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(arm);

  ft_assert_vec3_near(ft_test_get_position(clip, 0, "Tip"), ft_vec3(1, 3, 9), 1e-12);
  /* Y takes +x to −z, X takes that to +y, and Z takes that to −x. */
  ft_assert_vec3_near(ft_test_get_position(clip, 1, "Tip"), ft_vec3(2, 6, 9), 1e-12);
}
END_TEST

START_TEST(one_joint_alone_agrees_with_the_whole_pose)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) clip = ft_test_random_clip(rand, 30, 1);
  g_autofree double *row = ft_clip_new_row(clip);
  FtTransform world[30];

  ft_clip_read_row(clip, 0, row);
  ft_clip_read_world(clip, 0, world);
  for (int j = 0; j < 30; j++) {
    FtTransform alone = ft_row_get_world(ft_clip_get_info(clip)->skeleton, row, j);

    ft_assert_vec3_near(alone.position, world[j].position, 1e-10);
    ft_assert_near(fabs(ft_quat_dot(alone.rotation, world[j].rotation)), 1, 1e-12);
  }
}
END_TEST

START_TEST(channels_turn_a_joint_on_from_its_rest_rotation)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  double row[] = {90};
  FtTransform pose[2];

  ft_skeleton_add_joint(skeleton, "Arm", FT_NO_JOINT, ft_vec3(0, 0, 5));
  ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, FT_X});
  ft_skeleton_add_joint(skeleton, "Hand", 0, ft_vec3(1, 2, 0));
  skeleton->joints[0].rest = ft_quat_from_axis_angle(ft_vec3(0, 0, 1), G_PI_2);

  ft_pose_from_row(skeleton, NULL, pose);
  ft_pose_to_world(skeleton, pose);
  ft_assert_vec3_near(pose[1].position, ft_vec3(-2, 1, 5), 1e-12);
  ft_assert_vec3_near(ft_row_get_world(skeleton, row, 1).position, ft_vec3(0, 1, 7), 1e-12);

  /* A third of a turn about (1, 1, 1) is that quarter about Z after a quarter about X. */
  row[0] = 0;
  ft_row_set_rotation(skeleton, row, 0, (FtQuat){0.5, 0.5, 0.5, 0.5});
  ft_assert_near(row[0], 90, 1e-9);
}
END_TEST

START_TEST(a_bundle_has_the_same_bits_on_any_processor)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(FtClip) clip = ft_test_random_clip(rand, 40, FT_BUNDLE_SIZE);
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  FtTransformBundle parent, quick, plain;
  FtRowBundle rows;

  for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
    rows.at[i] = ft_clip_new_row(clip);
    ft_clip_read_row(clip, i, rows.at[i]);
    ft_bundle_set_transform(&parent, i, (FtTransform){.rotation = ft_test_random_quat(rand)});
  }
  for (int j = 0; j < skeleton->n_joints; j++) {
    FtLink link = ft_link_for_joint(skeleton, j, 0.0254);

    ft_bundle_follow(&link, &rows, &parent, &quick);
    ft_bundle_follow_plainly(&link, &rows, &parent, &plain);
    ck_assert_mem_eq(&quick, &plain, sizeof quick);
    parent = quick;
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    g_free(rows.at[i]);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_bundle_has_the_same_bits_on_any_processor);
  tcase_add_test(tests, position_channels_replace_the_offset_axis_by_axis);
  tcase_add_test(tests, the_last_rotation_channel_applies_first);
  tcase_add_test(tests, channels_turn_a_joint_on_from_its_rest_rotation);
  tcase_add_loop_test(tests, one_joint_alone_agrees_with_the_whole_pose, 0, 3);
}
