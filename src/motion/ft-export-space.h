/* From a clip's own units and axes to those that a format asks for. */
#pragma once

#include "ft-clip.h"

/* Turns and scales a local pose as a whole, about the origin. */
static inline void
ft_pose_change_axes(const FtSkeleton *skeleton, FtTransform *local, FtQuat turn, double scale)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    local[j].position = ft_vec3_scale(local[j].position, scale);
    if (skeleton->joints[j].parent == FT_NO_JOINT)
      local[j] = (FtTransform){ft_quat_rotate(turn, local[j].position),
                               ft_quat_multiply(turn, local[j].rotation)};
  }
}

static inline void
ft_clip_pose_to_y_up_metres(const FtClip *clip, FtTransform *local)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  ft_pose_change_axes(info->skeleton, local, ft_up_get_turn_to_y(info->up), info->metres_per_unit);
}

static inline void
ft_vec3_to_floats(FtVec3 v, float *out)
{
  for (int axis = 0; axis < 3; axis++)
    out[axis] = (float)v.at[axis];
}
