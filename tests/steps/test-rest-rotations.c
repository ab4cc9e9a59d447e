/* A rig with bone axes of its own must behave as the same rig without them does. */
#include "ft-retarget.h"
#include "ft-sl-skeleton.h"
#include "ft-standing.h"
#include "ft-test-recipe.h"

static FtQuat
undo(const FtQuat *axes, int joint)
{
  return joint != FT_NO_JOINT ? ft_quat_invert(axes[joint]) : FT_QUAT_IDENTITY;
}

/* The same motion, with every joint's axes turned its own random way. */
static FtClip *
give_bone_axes(FtClip *plain)
{
  const FtClipInfo *given = ft_clip_get_info(plain);
  const FtSkeleton *old = given->skeleton;
  g_autoptr(GRand) rand = g_rand_new_with_seed(7);
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  g_autofree FtQuat *axes = g_new0(FtQuat, old->n_joints);
  g_autofree FtTransform *local = g_new(FtTransform, old->n_joints);
  double *rows = g_new0(double, (gsize)given->n_frames * old->n_columns);

  for (int j = 0, t = 0; j < old->n_joints; j++) {
    const FtJoint *joint = &old->joints[j];

    axes[j] = ft_test_random_quat(rand);
    ft_skeleton_add_joint(skeleton, joint->name, joint->parent,
                          ft_quat_rotate(undo(axes, joint->parent), joint->offset));
    skeleton->joints[j].rest = ft_quat_multiply(undo(axes, joint->parent), axes[j]);
    for (int i = 0; i < joint->n_channels; i++)
      ft_skeleton_add_channel(skeleton, joint->channels[i]);
    for (; t < old->n_tips && old->tips[t].next_joint == j + 1; t++)
      ft_skeleton_add_tip(skeleton, old->tips[t].joint,
                          ft_quat_rotate(undo(axes, old->tips[t].joint), old->tips[t].offset));
  }
  for (int frame = 0; frame < given->n_frames; frame++) {
    double *row = rows + (gsize)frame * old->n_columns;

    ft_clip_read_local(plain, frame, local);
    for (int j = 0; j < old->n_joints; j++) {
      FtQuat above = undo(axes, old->joints[j].parent);

      ft_row_set_position(skeleton, row, j, ft_quat_rotate(above, local[j].position));
      ft_row_set_rotation(skeleton, row, j,
                          ft_quat_multiply(above, ft_quat_multiply(local[j].rotation, axes[j])));
    }
  }

  FtClipInfo info = {skeleton, given->n_frames, given->frame_time};
  g_autoptr(FtClip) raw = ft_clip_new_stored(&info, rows);

  return ft_clip_detect(raw, NULL, ft_sl_names_match(skeleton));
}

static void
assert_same_places(const FtClip *a, const FtClip *b, double tolerance)
{
  const FtSkeleton *one = ft_clip_get_info(a)->skeleton;
  const FtSkeleton *other = ft_clip_get_info(b)->skeleton;
  g_autofree FtTransform *x = g_new(FtTransform, one->n_joints);
  g_autofree FtTransform *y = g_new(FtTransform, one->n_joints);

  ck_assert_int_eq(one->n_joints, other->n_joints);
  ck_assert_int_eq(one->n_tips, other->n_tips);
  ck_assert_int_eq(ft_clip_get_info(a)->n_frames, ft_clip_get_info(b)->n_frames);
  for (int frame = 0; frame < ft_clip_get_info(a)->n_frames; frame++) {
    ft_clip_read_world(a, frame, x);
    ft_clip_read_world(b, frame, y);
    for (int j = 0; j < one->n_joints; j++)
      ft_assert_vec3_near(x[j].position, y[j].position, tolerance);
    for (int t = 0; t < one->n_tips; t++)
      ft_assert_vec3_near(ft_transform_point(&x[one->tips[t].joint], one->tips[t].offset),
                          ft_transform_point(&y[other->tips[t].joint], other->tips[t].offset),
                          tolerance);
  }
}

static FtClip *
save_and_open(FtClip *clip, const char *format)
{
  g_autoptr(GBytes) bytes = ft_test_write(clip, format);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  FtClip *opened = ft_clip_read(stream, "saved", warnings, NULL, NULL);

  ck_assert_ptr_nonnull(opened);
  return opened;
}

START_TEST(it_is_detected_and_stood_up_alike)
{
  g_autoptr(FtClip) plain = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) turned = give_bone_axes(plain);
  const FtClipInfo *a = ft_clip_get_info(plain), *b = ft_clip_get_info(turned);
  g_autofree FtTransform *x = g_new(FtTransform, a->skeleton->n_joints);
  g_autofree FtTransform *y = g_new(FtTransform, a->skeleton->n_joints);

  assert_same_places(plain, turned, 1e-9);
  ck_assert(b->has_reference && b->up == FT_UP_Y && b->metres_per_unit == FT_METRES_PER_INCH);
  ck_assert(ft_roles_have_same_bones(a->roles, b->roles));
  ft_standing_pose_find(plain, x);
  ft_standing_pose_find(turned, y);
  ft_pose_to_world(a->skeleton, x);
  ft_pose_to_world(b->skeleton, y);
  for (int j = 0; j < a->skeleton->n_joints; j++)
    ft_assert_vec3_near(x[j].position, y[j].position, 1e-6);
}
END_TEST

static const char *const recipes[] = {
    "fps=7 speed=1.3 reverse=true scale=0.4",
    "mirror=true",
    "to-up=z euler-order=YXZ",
    "turn=70 centre=true offset=10,20,30",
    "ground=true lock-feet=true",
    "move=lHand:0,100,50",
    "loop=true in-place=true",
    "smooth=3",
    "reference=none trim=5:20 add-reference=true",
};

START_TEST(an_edit_moves_it_alike)
{
  g_autofree char *recipe = g_strconcat("body=file ", recipes[_i], NULL);
  g_autoptr(FtClip) plain = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) turned = give_bone_axes(plain);
  g_autoptr(FtClip) expected = ft_test_apply_recipe(plain, recipe);
  g_autoptr(FtClip) edited = ft_test_apply_recipe(turned, recipe);

  assert_same_places(edited, expected, 1e-3);
}
END_TEST

START_TEST(it_is_retargeted_alike_as_source_and_as_target)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) person =
      ft_test_person(&(FtTestPerson){.metres_per_unit = 0.01, .up = FT_UP_Y});
  g_autoptr(FtClip) turned = give_bone_axes(_i == 0 ? walk : person);
  g_autoptr(FtClip) expected = ft_retarget(walk, person, NULL, NULL, NULL);
  g_autoptr(FtClip) got =
      ft_retarget(_i == 0 ? turned : walk, _i == 0 ? person : turned, NULL, NULL, NULL);

  ck_assert(expected != NULL && got != NULL);
  assert_same_places(got, expected, 1e-3);
}
END_TEST

START_TEST(a_format_without_bone_axes_gets_the_same_poses)
{
  const char *format = _i == 0 ? "bvh" : "anim";
  g_autoptr(FtClip) plain = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) turned = give_bone_axes(plain);
  g_autoptr(FtClip) expected = save_and_open(plain, format);
  g_autoptr(FtClip) opened = save_and_open(turned, format);

  assert_same_places(opened, expected, 1e-3);
  ft_test_assert_same_rows(opened, expected, 1e-2);
}
END_TEST

/* An arm that rests turned a quarter about Y, slides along its parent's X and spins about its own.
 */
START_TEST(a_hinge_and_a_slide_survive_bvh_without_jumps)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  double *rows = g_new(double, 40);

  ft_skeleton_add_joint(skeleton, "Base", FT_NO_JOINT, ft_vec3(0, 0, 0));
  ft_skeleton_add_joint(skeleton, "Arm", 0, ft_vec3(0, 2, 0));
  ft_skeleton_add_channel(skeleton, (FtChannel){FT_POSITION, FT_X});
  ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, FT_X});
  ft_skeleton_add_tip(skeleton, 1, ft_vec3(0, 1, 0));
  skeleton->joints[0].rest = ft_quat_from_axis_angle(ft_vec3(0, 1, 0), G_PI_2);
  for (gsize frame = 0; frame < 20; frame++) {
    rows[2 * frame] = (double)frame;
    rows[2 * frame + 1] = 40.0 * (double)frame;
  }

  g_autoptr(FtClip) raw = ft_clip_new_stored(&(FtClipInfo){skeleton, 20, 0.1}, rows);
  g_autoptr(FtClip) clip = ft_clip_detect(raw, NULL, FALSE);
  g_autoptr(FtClip) opened = save_and_open(clip, "bvh");
  const FtJoint *arm = &ft_clip_get_info(opened)->skeleton->joints[1];

  assert_same_places(opened, clip, 1e-5);
  ft_assert_vec3_near(ft_test_get_position(opened, 19, "Arm"), ft_vec3(0, 2, -19), 1e-5);
  ck_assert_int_eq(arm->order.axes[2], FT_Z);
  ft_assert_near(ft_test_get_value(opened, 19, arm->rotation_columns[2]), -760, 1e-5);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, it_is_detected_and_stood_up_alike);
  tcase_add_loop_test(tests, an_edit_moves_it_alike, 0, G_N_ELEMENTS(recipes));
  tcase_add_loop_test(tests, it_is_retargeted_alike_as_source_and_as_target, 0, 2);
  tcase_add_loop_test(tests, a_format_without_bone_axes_gets_the_same_poses, 0, 2);
  tcase_add_test(tests, a_hinge_and_a_slide_survive_bvh_without_jumps);
}
