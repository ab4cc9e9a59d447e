#include "ft-roles.h"

#include <string.h>

FtRoles *
ft_roles_new(int n_joints)
{
  FtRoles *self = g_atomic_rc_box_new0(FtRoles);

  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    self->joints[bone] = FT_NO_JOINT;
  self->n_joints = n_joints;
  self->sides = g_new0(FtSide, n_joints);
  self->parts = g_new0(FtPart, n_joints);
  return self;
}

FtRoles *
ft_roles_copy(const FtRoles *self)
{
  FtRoles *copy = g_atomic_rc_box_dup(sizeof *self, (gpointer)self);

  copy->sides = g_memdup2(self->sides, sizeof(FtSide) * self->n_joints);
  copy->parts = g_memdup2(self->parts, sizeof(FtPart) * self->n_joints);
  return copy;
}

FtRoles *
ft_roles_ref(FtRoles *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtRoles *self = data;

  g_free(self->sides);
  g_free(self->parts);
}

void
ft_roles_unref(FtRoles *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

FtLimb
ft_roles_get_arm(const FtRoles *self, FtSide side)
{
  const int *arm = &self->joints[ft_bone_on_side(FT_BONE_COLLAR, side)];

  return (FtLimb){arm[0], arm[1], arm[2], arm[3], FT_NO_JOINT};
}

FtLimb
ft_roles_get_leg(const FtRoles *self, FtSide side)
{
  const int *leg = &self->joints[ft_bone_on_side(FT_BONE_THIGH, side)];

  return (FtLimb){FT_NO_JOINT, leg[0], leg[1], leg[2], leg[3]};
}

gboolean
ft_roles_have_pair(const FtRoles *self, FtBone first, FtBone last)
{
  for (FtBone bone = first; bone <= last; bone++) {
    if (ft_roles_get(self, bone, FT_LEFT) == FT_NO_JOINT ||
        ft_roles_get(self, bone, FT_RIGHT) == FT_NO_JOINT)
      return FALSE;
  }
  return TRUE;
}

gboolean
ft_roles_have_arms(const FtRoles *self)
{
  return ft_roles_have_pair(self, FT_BONE_UPPER_ARM, FT_BONE_HAND);
}

gboolean
ft_roles_have_legs(const FtRoles *self)
{
  return ft_roles_have_pair(self, FT_BONE_THIGH, FT_BONE_FOOT);
}

gboolean
ft_roles_have_same_bones(const FtRoles *self, const FtRoles *other)
{
  return memcmp(self->joints, other->joints, sizeof self->joints) == 0;
}

int
ft_roles_get_arm_fork(const FtRoles *self, const FtSkeleton *skeleton)
{
  if (!ft_roles_have_arms(self))
    return FT_NO_JOINT;
  return ft_skeleton_common_ancestor(skeleton, ft_roles_get(self, FT_BONE_UPPER_ARM, FT_LEFT),
                                     ft_roles_get(self, FT_BONE_UPPER_ARM, FT_RIGHT));
}

FtVec3
ft_roles_get_middle(const FtRoles *self, FtBone bone, const FtTransform *world)
{
  return ft_vec3_lerp(world[ft_roles_get(self, bone, FT_LEFT)].position,
                      world[ft_roles_get(self, bone, FT_RIGHT)].position, 0.5);
}

double
ft_limb_get_length(FtLimb limb, const FtTransform *world)
{
  return ft_vec3_distance(world[limb.upper].position, world[limb.middle].position) +
         ft_vec3_distance(world[limb.middle].position, world[limb.end].position);
}

FtVec3
ft_roles_get_facing(const FtRoles *self, const FtTransform *world, FtVec3 up)
{
  if (!ft_roles_have_legs(self))
    return ft_vec3(0, 0, 0);
  return ft_vec3_cross(ft_pose_get_direction(world, ft_roles_get(self, FT_BONE_THIGH, FT_RIGHT),
                                             ft_roles_get(self, FT_BONE_THIGH, FT_LEFT)),
                       up);
}
