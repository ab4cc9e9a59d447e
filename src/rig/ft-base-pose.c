#include "ft-base-pose.h"

#define MAX_SAMPLES 60

static int
count_samples(const FtClip *clip)
{
  return MIN(ft_clip_get_n_motion_frames(clip), MAX_SAMPLES);
}

static FtVec3
direction(const FtRoles *roles, const FtTransform *world, FtBone from, FtBone to)
{
  return ft_pose_get_direction(world, roles->joints[from], roles->joints[to]);
}

/* Completes `self` from its local pose. */
static void
measure(FtBasePose *self, const FtSkeleton *skeleton, const FtRoles *roles)
{
  const FtTransform *world = self->world;
  FtBone across = ft_roles_have_legs(roles) ? FT_BONE_THIGH : FT_BONE_UPPER_ARM;
  FtVec3 bottom, top;

  for (int j = 0; j < skeleton->n_joints; j++)
    self->world[j] = self->local[j];
  ft_pose_to_world(skeleton, self->world);

  bottom = ft_roles_have_legs(roles) ? ft_roles_get_middle(roles, FT_BONE_THIGH, world)
                                     : world[roles->joints[FT_BONE_PELVIS]].position;
  if (ft_roles_have_arms(roles))
    top = ft_roles_get_middle(roles, FT_BONE_UPPER_ARM, world);
  else if (roles->joints[FT_BONE_HEAD] != FT_NO_JOINT)
    top = world[roles->joints[FT_BONE_HEAD]].position;
  else
    top = ft_vec3_lerp(bottom, ft_roles_get_middle(roles, FT_BONE_FOOT, world), -1);
  self->left = direction(roles, world, ft_bone_on_side(across, FT_RIGHT), across);
  self->up = ft_vec3_normalize(ft_vec3_flatten(ft_vec3_sub(top, bottom), self->left));
}

/* Whether a long bone mirrors its twin, and points no higher than `highest`, a sine. */
static gboolean
hangs_evenly(const FtBasePose *self, const FtRoles *roles, FtBone bone, double highest)
{
  FtBone twin = ft_bone_on_side(bone, FT_RIGHT);
  FtVec3 left = direction(roles, self->world, bone, bone + 1);
  FtVec3 right = direction(roles, self->world, twin, twin + 1);
  FtVec3 mirrored = ft_vec3_reflect(right, self->left);

  return ft_vec3_dot(left, mirrored) > 0.95 && ft_vec3_dot(left, self->up) < highest;
}

static gboolean
is_standing(const FtBasePose *self, const FtRoles *roles)
{
  return (!ft_roles_have_legs(roles) || (hangs_evenly(self, roles, FT_BONE_THIGH, -0.85) &&
                                         hangs_evenly(self, roles, FT_BONE_SHIN, -0.85))) &&
         (!ft_roles_have_arms(roles) || (hangs_evenly(self, roles, FT_BONE_UPPER_ARM, 0.5) &&
                                         hangs_evenly(self, roles, FT_BONE_FOREARM, 0.5)));
}

/* Of each joint's own rotation. The bones keep the lengths that `mean` has. */
static void
find_mean(const FtClip *clip, FtTransform *mean)
{
  int n_joints = ft_clip_get_info(clip)->skeleton->n_joints;
  g_autofree FtTransform *local = g_new(FtTransform, n_joints);

  for (int i = 0; i < count_samples(clip); i++) {
    ft_clip_read_local(clip, ft_clip_get_sample_frame(clip, i, count_samples(clip)), local);
    for (int j = 0; j < n_joints; j++)
      mean[j].rotation = ft_quat_slerp(mean[j].rotation, local[j].rotation, 1.0 / (i + 1));
  }
}

FtBasePose *
ft_base_pose_new(const FtClip *clip, const FtRoles *roles)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (roles->joints[FT_BONE_PELVIS] == FT_NO_JOINT ||
      !(ft_roles_have_legs(roles) || ft_roles_have_arms(roles)))
    return NULL;

  FtBasePose *self = g_new0(FtBasePose, 1);

  self->local = g_new0(FtTransform, info->skeleton->n_joints);
  self->world = g_new0(FtTransform, info->skeleton->n_joints);
  ft_clip_read_local(clip, 0, self->local);
  for (int j = 0; j < info->skeleton->n_joints; j++)
    self->local[j].rotation = info->skeleton->joints[j].rest;
  measure(self, info->skeleton, roles);
  self->stands = is_standing(self, roles);
  if (!self->stands && info->has_reference) {
    ft_clip_read_local(clip, 0, self->local);
    measure(self, info->skeleton, roles);
    self->stands = is_standing(self, roles);
  }
  if (!self->stands) {
    find_mean(clip, self->local);
    measure(self, info->skeleton, roles);
  }
  return self;
}

void
ft_base_pose_free(FtBasePose *self)
{
  g_free(self->local);
  g_free(self->world);
  g_free(self);
}

FtVec3
ft_base_pose_observe_hinge(const FtClip *clip, const FtRoles *roles, FtBone upper)
{
  g_autofree FtTransform *world = g_new(FtTransform, ft_clip_get_info(clip)->skeleton->n_joints);
  FtVec3 mean = ft_vec3(0, 0, 0);

  for (int i = 0; i < count_samples(clip) && roles->joints[upper + 2] != FT_NO_JOINT; i++) {
    ft_clip_read_world(clip, ft_clip_get_sample_frame(clip, i, count_samples(clip)), world);

    FtVec3 bend = ft_vec3_cross(direction(roles, world, upper, upper + 1),
                                direction(roles, world, upper + 1, upper + 2));

    /* The deeper the bend, the more it tells. */
    mean = ft_vec3_add_scaled(
        mean, ft_quat_rotate(ft_quat_invert(world[roles->joints[upper]].rotation), bend),
        ft_vec3_length(bend) / count_samples(clip));
  }
  return ft_vec3_length(mean) > 0.02 ? ft_vec3_normalize(mean) : ft_vec3(0, 0, 0);
}
