/* Each joint of the target turns away from the shared T-pose as its counterpart does. */
#include "ft-retarget-parts.h"

/* How far a joint of the source has turned from the T-pose. */
static FtQuat
get_turn(const Rig *source, int joint)
{
  FtQuat rotation = source->pose[joint].rotation;

  return source->calibration != NULL
             ? ft_quat_multiply(rotation, ft_quat_invert(source->calibration->t_pose[joint]))
             : rotation;
}

FtQuat
ft_retarget_find_turn_to_front(const Rig *source)
{
  FtVec3 left = ft_vec3(0, 0, 0);

  for (FtBone bone = FT_BONE_PELVIS; bone <= FT_BONE_HEAD; bone += 2) {
    int joint = source->roles->joints[bone];

    if (joint != FT_NO_JOINT)
      left = ft_vec3_add(left, ft_quat_rotate(get_turn(source, joint), ft_vec3(1, 0, 0)));
  }

  double angle = atan2(left.z, left.x);

  if (fabs(angle) < G_PI / 3 || hypot(left.x, left.z) < fabs(left.y))
    return FT_QUAT_IDENTITY;
  return ft_quat_from_axis_angle(ft_vec3(0, 1, 0), G_PI_2 * round(angle / G_PI_2));
}

static FtQuat
find_rotation(const Retarget *self, int joint)
{
  const FtJointLink *link = &self->links[joint];
  const FtCalibration *calibration = self->target.calibration;
  FtQuat rotation = get_turn(&self->source, link->from);

  if (link->to != link->from)
    rotation = ft_quat_slerp(rotation, get_turn(&self->source, link->to), link->t);
  if (calibration != NULL)
    rotation = ft_quat_multiply(rotation, calibration->t_pose[joint]);
  if (calibration != NULL && link->aimed != FT_NO_BONE)
    rotation = ft_quat_aim(rotation, calibration->directions[link->aimed],
                           get_bone(&self->source, link->aimed));
  return ft_quat_multiply(self->turn, rotation);
}

void
ft_retarget_turn_joints(Retarget *self, double *row, gboolean follows)
{
  const FtClipInfo *info = self->target.info;
  const FtSkeleton *skeleton = info->skeleton;
  const FtTransform stage = {.rotation = ft_up_get_turn_to_y(info->up)};

  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];
    const FtTransform *parent =
        joint->parent != FT_NO_JOINT ? &self->target.pose[joint->parent] : &stage;
    FtVec3 position = ft_vec3_scale(ft_row_get_position(skeleton, row, j), info->metres_per_unit);
    gboolean is_linked = follows && self->links[j].from != FT_NO_JOINT;
    FtQuat rotation = is_linked ? find_rotation(self, j) : FT_QUAT_IDENTITY;

    if (is_linked)
      ft_row_set_rotation(skeleton, row, j,
                          ft_quat_multiply(ft_quat_invert(parent->rotation), rotation));
    /* What a joint with too few channels cannot do, its children make up for. */
    if (!is_linked || joint->order.n_axes < 3)
      rotation = ft_quat_multiply(parent->rotation, ft_row_get_rotation(skeleton, row, j));
    self->target.pose[j] = (FtTransform){ft_transform_point(parent, position), rotation};
  }
}
