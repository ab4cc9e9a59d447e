#include "ft-figure.h"

static gboolean
can_turn(const FtJoint *joint)
{
  return joint->order.n_axes == 3;
}

static int
find_above(const FtSkeleton *skeleton, int joint, gboolean (*is_able)(const FtJoint *))
{
  while (joint != FT_NO_JOINT && !is_able(&skeleton->joints[joint]))
    joint = skeleton->joints[joint].parent;
  return joint;
}

FtFigure
ft_figure_find(const FtClipInfo *info)
{
  const FtSkeleton *skeleton = info->skeleton;
  const FtRoles *roles = info->roles;
  int torso = ft_skeleton_widen(skeleton, roles->joints[FT_BONE_PELVIS],
                                ft_roles_get_arm_fork(roles, skeleton));
  int trunk = ft_skeleton_widen(skeleton, torso, roles->joints[FT_BONE_HEAD]);
  int top = ft_skeleton_widen(skeleton, trunk, roles->hips);
  int turner = find_above(skeleton, can_turn(&skeleton->joints[top]) ? top : trunk, can_turn);

  return (FtFigure){
      trunk, turner,
      find_above(skeleton, ft_skeleton_widen(skeleton, top, turner), ft_joint_has_all_positions)};
}

static FtQuat
undo_parent(const FtSkeleton *skeleton, const double *row, int joint)
{
  return ft_quat_invert(ft_row_get_world(skeleton, row, skeleton->joints[joint].parent).rotation);
}

static void
move_joint(const FtSkeleton *skeleton, int turner, int carrier, FtTransform motion, double *row,
           guint8 *turned)
{
  FtTransform world = ft_row_get_world(skeleton, row, MAX(turner, carrier));
  FtVec3 shift = ft_vec3_sub(ft_transform_point(&motion, world.position), world.position);

  if (turner != FT_NO_JOINT && ft_quat_angle_between(motion.rotation, FT_QUAT_IDENTITY) > 0) {
    ft_row_set_rotation(skeleton, row, turner,
                        ft_quat_multiply(undo_parent(skeleton, row, turner),
                                         ft_quat_multiply(motion.rotation, world.rotation)));
    if (turned != NULL)
      turned[turner] = TRUE;
  }
  if (carrier == FT_NO_JOINT)
    return;

  FtVec3 local = ft_quat_rotate(undo_parent(skeleton, row, carrier), shift);

  /* What is only the noise of a turn leaves a height exactly as it was. */
  for (int axis = 0; axis < 3; axis++) {
    if (fabs(local.at[axis]) > 1e-12 * ft_vec3_length(world.position))
      row[skeleton->joints[carrier].position_columns[axis]] += local.at[axis];
  }
}

void
ft_figure_move(const FtFigure *self, const FtClipInfo *info, FtTransform motion, double *row,
               guint8 *turned)
{
  const FtSkeleton *skeleton = info->skeleton;
  int moved = FT_NO_JOINT;

  move_joint(skeleton, self->turner, self->carrier, motion, row, turned);
  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];

    if (j != self->carrier &&
        (!ft_joint_has_all_positions(joint) || ft_skeleton_is_within(skeleton, j, moved) ||
         ft_skeleton_is_within(skeleton, self->trunk, j)))
      continue;
    if (j != self->carrier)
      move_joint(skeleton, can_turn(joint) ? j : FT_NO_JOINT, j, motion, row, turned);
    moved = j;
  }
}

FtTransform
ft_figure_get_place(const FtClipInfo *info, const double *row)
{
  return ft_row_get_world(info->skeleton, row, MAX(info->roles->hips, ft_figure_find(info).trunk));
}

FtTransform
ft_figure_read_place(const FtClip *clip, int frame)
{
  g_autofree double *row = ft_clip_new_row(clip);

  ft_clip_read_pose_row(clip, frame, row);
  return ft_figure_get_place(ft_clip_get_info(clip), row);
}

double
ft_figure_get_heading_change(const FtClipInfo *info, FtQuat from, FtQuat to)
{
  FtQuat turn = ft_quat_multiply(to, ft_quat_invert(from));
  double along = ft_vec3_dot(ft_vec3(turn.x, turn.y, turn.z), ft_up_get_vector(info->up));

  return remainder(2 * atan2(along, turn.w), 2 * G_PI);
}

FtTransform
ft_figure_plan_move(const FtClipInfo *info, FtVec3 from, FtVec3 to, double radians)
{
  FtVec3 up = ft_up_get_vector(info->up);
  FtQuat turn = ft_quat_from_axis_angle(up, radians);

  return (FtTransform){ft_vec3_flatten(ft_vec3_sub(to, ft_quat_rotate(turn, from)), up), turn};
}
