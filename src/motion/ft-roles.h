/* What each joint of a rig is. Found once, so that nothing else needs to know a joint's name. */
#pragma once

#include "ft-bone.h"
#include "ft-pose.h"

typedef enum {
  FT_PART_BODY,
  FT_PART_FINGER,
  FT_PART_FACE,
  FT_PART_APPENDAGE, /* Tail, wings, hair and the like. */
  FT_PART_HELPER,    /* No flesh: props, and the dummy joints above the pelvis. */
} FtPart;

typedef struct {
  /* The joint that turns each bone, or FT_NO_JOINT. Only a joint map can take the pelvis away: a
   * rig without legs has its hips there. */
  int joints[FT_N_BONES];
  int hips;          /* Carries the travel; never FT_NO_JOINT. */
  gboolean is_human; /* Has two legs and a person's proportions. */

  int n_joints;
  FtSide *sides;
  FtPart *parts;
} FtRoles;

/* The joints of one arm or leg, for code that treats both alike. */
typedef struct {
  int collar; /* Arms only, and optional. */
  int upper;  /* Shoulder or hip. */
  int middle; /* Elbow or knee. */
  int end;    /* Wrist or ankle. */
  int toe;    /* Legs only, and optional. */
} FtLimb;

#define FT_NO_LIMB ((FtLimb){FT_NO_JOINT, FT_NO_JOINT, FT_NO_JOINT, FT_NO_JOINT, FT_NO_JOINT})

/* The caller may change either until it has shared it. New roles name no bone. */
FtRoles *ft_roles_new(int n_joints);
FtRoles *ft_roles_copy(const FtRoles *self);

FtRoles *ft_roles_ref(FtRoles *self);
void ft_roles_unref(FtRoles *self);

static inline int
ft_roles_get(const FtRoles *self, FtBone bone, FtSide side)
{
  return self->joints[ft_bone_on_side(bone, side)];
}

FtLimb ft_roles_get_arm(const FtRoles *self, FtSide side);
FtLimb ft_roles_get_leg(const FtRoles *self, FtSide side);

/* Whether both sides have the joints from `first` to `last`. */
gboolean ft_roles_have_pair(const FtRoles *self, FtBone first, FtBone last);
gboolean ft_roles_have_arms(const FtRoles *self);
gboolean ft_roles_have_legs(const FtRoles *self);
gboolean ft_roles_have_same_bones(const FtRoles *self, const FtRoles *other);

/* Where the arms meet, which on some rigs is above the chest; FT_NO_JOINT without both. */
int ft_roles_get_arm_fork(const FtRoles *self, const FtSkeleton *skeleton);

/* Halfway between a bone's left and right joints, which must exist, in a world pose. */
FtVec3 ft_roles_get_middle(const FtRoles *self, FtBone bone, const FtTransform *world);

/* The way that the hips face over the floor in a world pose. It is shorter than 1 as far as they
 * are rolled, and zero without legs. */
FtVec3 ft_roles_get_facing(const FtRoles *self, const FtTransform *world, FtVec3 up);

static inline gboolean
ft_limb_is_found(FtLimb limb)
{
  return limb.upper != FT_NO_JOINT && limb.middle != FT_NO_JOINT && limb.end != FT_NO_JOINT;
}

/* A leg's toe joint, or its ankle if it has none. */
static inline int
ft_limb_get_last(FtLimb limb)
{
  return limb.toe != FT_NO_JOINT ? limb.toe : limb.end;
}

/* Upper plus lower bone, in a world pose. */
double ft_limb_get_length(FtLimb limb, const FtTransform *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRoles, ft_roles_unref)
