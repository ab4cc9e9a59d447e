#include "ft-standing.h"
#include "ft-test.h"

static GPtrArray *corpus;

/* A world pose in the clip's units, turned to Y up. */
static FtTransform *
stand(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtTransform *pose = g_new(FtTransform, info->skeleton->n_joints);
  FtQuat turn = ft_up_get_turn_to_y(info->up);

  ft_standing_pose_find(clip, pose);
  ft_pose_to_world(info->skeleton, pose);
  for (int j = 0; j < info->skeleton->n_joints; j++)
    pose[j] = (FtTransform){ft_quat_rotate(turn, pose[j].position),
                            ft_quat_multiply(turn, pose[j].rotation)};
  return pose;
}

static FtVec3
direction(const FtTransform *world, int from, int to)
{
  return ft_vec3_normalize(ft_vec3_sub(world[to].position, world[from].position));
}

static void
assert_stands(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtRoles *roles = info->roles;
  g_autofree FtTransform *world = stand(clip);

  ft_assert_near(world[roles->joints[FT_BONE_PELVIS]].position.x, 0, 1e-6);
  ft_assert_near(world[roles->joints[FT_BONE_PELVIS]].position.z, 0, 1e-6);
  if (!roles->is_human)
    return;

  double leg = ft_limb_get_length(ft_roles_get_leg(roles, FT_LEFT), world);

  ck_assert(direction(world, ft_roles_get(roles, FT_BONE_THIGH, FT_RIGHT),
                      ft_roles_get(roles, FT_BONE_THIGH, FT_LEFT))
                .x > 0.95);
  if (roles->joints[FT_BONE_HEAD] != FT_NO_JOINT)
    ck_assert(direction(world, roles->joints[FT_BONE_PELVIS], roles->joints[FT_BONE_HEAD]).y > 0.9);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb limb = ft_roles_get_leg(roles, side);

    ck_assert(direction(world, limb.end, limb.upper).y > 0.95);
    ft_assert_near(world[limb.end].position.y / leg, 0.13, 0.1);
  }
}

START_TEST(a_sitting_figure_stands_whichever_way_is_up)
{
  g_autoptr(FtClip) sit = ft_test_load_sample("ground-sit.bvh");
  FtClipInfo info = *ft_clip_get_info(sit);

  info.up = _i;

  g_autoptr(FtClip) clip = ft_clip_new_view(sit, &info, NULL, NULL, 0);

  assert_stands(clip);
}
END_TEST

/* Every offset is along X, and frame 0 has the knees and elbows bent. */
static const char along_x[] =
    "HIERARCHY\nROOT Hips { OFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Zrotation\n"
    "JOINT Chest { OFFSET 45 0 0\nCHANNELS 1 Zrotation\n"
    "JOINT Head { OFFSET 20 0 0\nCHANNELS 1 Zrotation\nEnd Site { OFFSET 15 0 0 } }\n"
    "JOINT LeftArm { OFFSET 0 -18 0\nCHANNELS 1 Zrotation\n"
    "JOINT LeftForeArm { OFFSET 30 0 0\nCHANNELS 1 Yrotation\n"
    "JOINT LeftHand { OFFSET 25 0 0\nCHANNELS 0\nEnd Site { OFFSET 15 0 0 } } } }\n"
    "JOINT RightArm { OFFSET 0 18 0\nCHANNELS 1 Zrotation\n"
    "JOINT RightForeArm { OFFSET 30 0 0\nCHANNELS 1 Yrotation\n"
    "JOINT RightHand { OFFSET 25 0 0\nCHANNELS 0\nEnd Site { OFFSET 15 0 0 } } } } }\n"
    "JOINT LeftUpLeg { OFFSET 0 -10 0\nCHANNELS 2 Zrotation Yrotation\n"
    "JOINT LeftLeg { OFFSET 43 0 0\nCHANNELS 1 Yrotation\n"
    "JOINT LeftFoot { OFFSET 42 0 0\nCHANNELS 1 Yrotation\nEnd Site { OFFSET 15 0 0 } } } }\n"
    "JOINT RightUpLeg { OFFSET 0 10 0\nCHANNELS 2 Zrotation Yrotation\n"
    "JOINT RightLeg { OFFSET 43 0 0\nCHANNELS 1 Yrotation\n"
    "JOINT RightFoot { OFFSET 42 0 0\nCHANNELS 1 Yrotation\nEnd Site { OFFSET 15 0 0 } } } } }\n"
    "MOTION\nFrames: 1\nFrame Time: 0.1\n"
    "70 88 -30 90  0 0  -160 -50 160 -50  180 -15 30 -80 180 -15 30 -80\n";

START_TEST(a_rig_along_x_strikes_a_t_pose)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(along_x);
  g_autofree FtTransform *world = stand(clip);
  const FtRoles *roles = ft_clip_get_info(clip)->roles;
  FtVec3 hips = world[roles->hips].position;

  ck_assert(roles->is_human);
  assert_stands(clip);
  ft_assert_vec3_near(ft_vec3_sub(world[roles->joints[FT_BONE_HEAD]].position, hips),
                      ft_vec3(0, 65, 0), 1e-6);
  ft_assert_vec3_near(ft_vec3_sub(world[ft_roles_get(roles, FT_BONE_HAND, FT_LEFT)].position, hips),
                      ft_vec3(73, 45, 0), 1e-6);
  ft_assert_vec3_near(
      ft_vec3_sub(world[ft_roles_get(roles, FT_BONE_FOOT, FT_RIGHT)].position, hips),
      ft_vec3(-10, -85, 0), 1e-6);
  ck_assert(
      ft_quat_rotate(world[ft_roles_get(roles, FT_BONE_FOOT, FT_LEFT)].rotation, ft_vec3(1, 0, 0))
          .z > 0.8);
}
END_TEST

START_TEST(every_real_rig_stands)
{
  g_autoptr(FtClip) clip = ft_test_load(corpus->pdata[_i]);

  assert_stands(clip);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_sitting_figure_stands_whichever_way_is_up, FT_UP_X,
                      FT_UP_MINUS_Z + 1);
  tcase_add_test(tests, a_rig_along_x_strikes_a_t_pose);
  if (ft_test_have_shared("corpus")) {
    g_autofree char *folder = ft_test_shared_path("corpus");

    corpus = ft_test_list_files(folder, ".bvh");
    tcase_add_loop_test(tests, every_real_rig_stands, 0, (int)corpus->len);
  }
}
