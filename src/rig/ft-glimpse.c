#include "ft-glimpse.h"

#include "ft-compare.h"

static FtVec3
get_channelled_offset(const FtJoint *joint)
{
  FtVec3 offset = joint->offset;

  for (int axis = 0; axis < 3; axis++) {
    if (joint->position_columns[axis] == FT_NO_COLUMN)
      offset.at[axis] = 0;
  }
  return offset;
}

static double
measure_leg(const FtClipInfo *info, const FtTransform *world)
{
  if (!ft_roles_have_legs(info->roles))
    return ft_pose_get_span(info->skeleton, world) / 2;
  return (ft_limb_get_length(ft_roles_get_leg(info->roles, FT_LEFT), world) +
          ft_limb_get_length(ft_roles_get_leg(info->roles, FT_RIGHT), world)) /
         2;
}

FtGlimpse
ft_glimpse_take(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSkeleton *skeleton = info->skeleton;
  int root = ft_skeleton_get_root(skeleton, info->roles->hips);
  FtGlimpse self = {clip, info, CLAMP(ft_clip_get_n_motion_frames(clip), 1, FT_MAX_GLIMPSED)};

  self.poses = g_new(FtTransform, (gsize)self.n_poses * skeleton->n_joints);
  self.root_offset = get_channelled_offset(&skeleton->joints[root]);
  for (int i = 0; i < self.n_poses; i++) {
    FtTransform *pose = self.poses + (gsize)i * skeleton->n_joints;

    ft_clip_read_local(clip, ft_clip_get_sample_frame(clip, i, self.n_poses), pose);
    if (skeleton->root_adds)
      pose[root].position = ft_vec3_sub(pose[root].position, self.root_offset);
    ft_pose_to_world(skeleton, pose);
  }
  self.leg = measure_leg(info, self.poses);
  return self;
}

void
ft_glimpse_clear(FtGlimpse *self)
{
  g_free(self->poses);
}

const FtTransform *
ft_glimpse_get_pose(const FtGlimpse *self, int i)
{
  return self->poses + (gsize)i * self->info->skeleton->n_joints;
}

double
ft_glimpse_get_lowest(const FtGlimpse *self, int i, FtVec3 up)
{
  const FtRoles *roles = self->info->roles;
  const FtTransform *world = ft_glimpse_get_pose(self, i);
  double lowest = INFINITY;

  for (int j = 0; j < roles->n_joints; j++) {
    if (roles->parts[j] == FT_PART_BODY)
      lowest = fmin(lowest, ft_vec3_dot(world[j].position, up));
  }
  return isfinite(lowest) ? lowest : ft_vec3_dot(world[roles->hips].position, up);
}

void
ft_glimpse_sort_lowest(const FtGlimpse *self, FtVec3 up, double lowest[FT_MAX_GLIMPSED])
{
  for (int i = 0; i < self->n_poses; i++)
    lowest[i] = ft_glimpse_get_lowest(self, i, up);
  qsort(lowest, self->n_poses, sizeof *lowest, ft_compare_doubles);
}

/* Jumps and climbs leave the floor, and stray frames go under it. */
double
ft_glimpse_find_floor(const FtGlimpse *self, FtVec3 up)
{
  double lowest[FT_MAX_GLIMPSED];

  ft_glimpse_sort_lowest(self, up, lowest);
  return lowest[self->n_poses / 5];
}
