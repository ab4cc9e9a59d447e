#include "ft-kinship.h"

/* Two rigs of one convention still differ this much, as their bones point a little apart. */
#define ALIKE_DEGREES 20

static FtQuat
settle(FtQuat axes)
{
  return ft_quat_angle_between(axes, FT_QUAT_IDENTITY) < ALIKE_DEGREES * FT_RADIANS_PER_DEGREE
             ? FT_QUAT_IDENTITY
             : axes;
}

static FtTransform *
read_first_pose(const FtClip *clip)
{
  FtTransform *world = g_new(FtTransform, ft_clip_get_info(clip)->skeleton->n_joints);

  ft_clip_read_world(clip, ft_clip_get_first_motion_frame(clip), world);
  return world;
}

static FtQuat
get_above(const FtClipInfo *info, const FtTransform *world, int joint)
{
  int parent = info->skeleton->joints[joint].parent;

  return parent != FT_NO_JOINT ? world[parent].rotation : FT_QUAT_IDENTITY;
}

/* Each bone turns as its counterpart does, so any one frame shows how their axes lie. */
void
ft_kinship_find(FtKinship *self, const FtClip *before, const FtClip *after, const FtJointMap *map,
                double turn)
{
  const FtClipInfo *from = ft_clip_get_info(before), *to = ft_clip_get_info(after);
  g_autoptr(FtRoles) sources = ft_joint_map_apply(map, FT_MAP_SOURCE, before, NULL);
  g_autoptr(FtRoles) targets = ft_joint_map_apply(map, FT_MAP_TARGET, after, NULL);

  if (sources == NULL || targets == NULL || ft_clip_get_n_motion_frames(before) == 0 ||
      ft_clip_get_n_motion_frames(after) == 0)
    return;

  g_autofree FtTransform *old = read_first_pose(before);
  g_autofree FtTransform *new = read_first_pose(after);

  self->axes =
      settle(ft_quat_multiply(ft_quat_invert(ft_up_get_turn_to_y(to->up)),
                              ft_quat_multiply(ft_quat_from_axis_angle(ft_vec3(0, 1, 0), turn),
                                               ft_up_get_turn_to_y(from->up))));
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    FtKin kin = {sources->joints[bone], targets->joints[bone], FT_QUAT_IDENTITY};

    if (kin.from == FT_NO_JOINT || kin.to == FT_NO_JOINT)
      continue;
    /* A hinge can only turn its own way. */
    if (to->skeleton->joints[kin.to].order.n_axes == 3)
      kin.axes =
          settle(ft_quat_multiply(ft_quat_invert(get_above(to, new, kin.to)),
                                  ft_quat_multiply(self->axes, get_above(from, old, kin.from))));
    self->joints[self->n++] = kin;
  }
}
