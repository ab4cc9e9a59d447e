#include "ft-role-search.h"

#include "ft-fingers.h"
#include "ft-limb-search.h"

#include <string.h>

/* Down from the first root for as long as there is only one way to go. */
static int
find_first_fork(const FtSkeleton *skeleton)
{
  int fork = 0;

  while (fork + 1 < skeleton->n_joints && skeleton->joints[fork + 1].parent == fork)
    fork++;
  for (int j = fork + 1; j < skeleton->n_joints; j++) {
    if (skeleton->joints[j].parent != FT_NO_JOINT)
      fork = MIN(fork, skeleton->joints[j].parent);
  }
  return fork;
}

/* The lowest joint above `start` with a fair share of the travel. In a clip with none, the
 * highest one named as hips, else the highest that could travel. */
static int
find_hips(const FtSkeleton *skeleton, const FtJointName *names, const double *travel, int start,
          double span)
{
  double most = 0;
  int named = FT_NO_JOINT;
  int movable = FT_NO_JOINT;
  int root = start;

  for (int j = start; j != FT_NO_JOINT; j = skeleton->joints[j].parent) {
    root = j;
    most = MAX(most, travel[j]);
    if (ft_joint_has_position(&skeleton->joints[j])) {
      movable = j;
      named = names[j].meaning == FT_MEANS_HIP ? j : named;
    }
  }
  if (named != FT_NO_JOINT && (travel[named] > 0.002 * span || most < 0.1 * span))
    return named;
  for (int j = start; j != FT_NO_JOINT && most > 0.002 * span; j = skeleton->joints[j].parent) {
    if (travel[j] >= 0.5 * most)
      return j;
  }
  return named != FT_NO_JOINT ? named : movable != FT_NO_JOINT ? movable : root;
}

static gboolean
has_human_build(const FtRoles *self, const FtSkeleton *skeleton, const FtJointName *names,
                const FtTransform *world)
{
  if (!ft_roles_have_legs(self) || self->joints[FT_BONE_PELVIS] == FT_NO_JOINT)
    return FALSE;

  FtLimb leg = ft_roles_get_leg(self, FT_LEFT);
  FtLimb arm = ft_roles_get_arm(self, FT_LEFT);
  double length = ft_limb_get_length(leg, world);
  double thigh = ft_vec3_distance(world[leg.upper].position, world[leg.middle].position);
  gboolean has_tail = FALSE;

  if (!(thigh > 0.35 * length && thigh < 0.65 * length))
    return FALSE;
  for (int j = 0; j < skeleton->n_joints; j++)
    has_tail |= names[j].meaning == FT_MEANS_TAIL;
  if (!ft_limb_is_found(arm))
    return !has_tail;

  /* Costumes have tails too, but then the rest must be all the more like a person. */
  double reach = ft_limb_get_length(arm, world) / length;
  double trunk = ft_vec3_distance(world[leg.upper].position, world[arm.upper].position) / length;

  return reach > 0.35 && reach < (has_tail ? 0.7 : 1.1) && trunk < (has_tail ? 0.75 : 1.2);
}

static FtPart
find_part(const FtRoles *self, const FtSkeleton *skeleton, const FtJointName *names, int joint)
{
  int parent = skeleton->joints[joint].parent;

  if (joint != self->hips && joint != self->joints[FT_BONE_PELVIS] &&
      ft_skeleton_is_within(skeleton, self->hips, joint))
    return FT_PART_HELPER;
  if (parent == FT_NO_JOINT || ft_skeleton_is_within(skeleton, self->joints[FT_BONE_PELVIS], joint))
    return FT_PART_BODY;
  if (names[joint].meaning == FT_MEANS_PROP)
    return FT_PART_HELPER;
  if (self->parts[parent] != FT_PART_BODY && !ft_skeleton_is_within(skeleton, self->hips, parent))
    return self->parts[parent];
  if (names[joint].meaning == FT_MEANS_TAIL || names[joint].meaning == FT_MEANS_APPENDAGE)
    return parent == self->joints[FT_BONE_HEAD] ? FT_PART_FACE : FT_PART_APPENDAGE;
  if (names[joint].meaning == FT_MEANS_FACE || parent == self->joints[FT_BONE_HEAD])
    return FT_PART_FACE;
  /* An animal stands on its fingers. */
  if (self->is_human && (parent == ft_roles_get(self, FT_BONE_HAND, FT_LEFT) ||
                         parent == ft_roles_get(self, FT_BONE_HAND, FT_RIGHT)))
    return FT_PART_FINGER;
  return FT_PART_BODY;
}

static FtSide
find_side(const FtRoles *self, const FtSkeleton *skeleton, const FtJointName *names, int joint)
{
  int parent = skeleton->joints[joint].parent;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (joint == ft_roles_get(self, FT_BONE_THIGH, side) ||
        joint == ft_roles_get(self, FT_BONE_UPPER_ARM, side) ||
        joint == ft_roles_get(self, FT_BONE_COLLAR, side))
      return side;
  }
  if (parent == FT_NO_JOINT)
    return FT_CENTRE;
  return self->sides[parent] != FT_CENTRE ? self->sides[parent] : names[joint].side;
}

/* Some rigs end in a joint called a neck, which is then the head. */
static int
find_head(const FtRoles *self, const FtSkeleton *skeleton)
{
  int head = self->joints[FT_BONE_NECK];

  if (self->joints[FT_BONE_HEAD] != FT_NO_JOINT || head == FT_NO_JOINT)
    return self->joints[FT_BONE_HEAD];
  while (head + 1 < skeleton->n_joints && skeleton->joints[head + 1].parent == head &&
         self->sides[head + 1] == FT_CENTRE)
    head++;
  return head;
}

static void
complete_trunk(FtRoles *self, const FtSkeleton *skeleton)
{
  int head = find_head(self, skeleton);
  int neck = self->joints[FT_BONE_NECK] != head ? self->joints[FT_BONE_NECK] : FT_NO_JOINT;
  int above_chest = neck != FT_NO_JOINT ? neck : head;
  int chest = ft_roles_get_arm_fork(self, skeleton);

  /* Biped rigs hang their collars on the neck, and others on a helper beside it. */
  if (above_chest != FT_NO_JOINT)
    chest =
        chest == FT_NO_JOINT
            ? skeleton->joints[above_chest].parent
            : ft_skeleton_common_ancestor(skeleton, chest, skeleton->joints[above_chest].parent);

  int waist = ft_skeleton_common_ancestor(skeleton, self->joints[FT_BONE_PELVIS], chest);
  int spine = chest;

  while (spine != waist && skeleton->joints[spine].parent != waist)
    spine = skeleton->joints[spine].parent;
  self->joints[FT_BONE_SPINE] = spine != chest ? spine : FT_NO_JOINT;
  self->joints[FT_BONE_CHEST] = chest != waist ? chest : FT_NO_JOINT;
  self->joints[FT_BONE_NECK] = neck;
  self->joints[FT_BONE_HEAD] = head;
}

FtRoles *
ft_roles_find(const FtSkeleton *skeleton, const FtTransform *world, const double *travel,
              const int *stated)
{
  g_autofree FtJointName *names = g_new0(FtJointName, skeleton->n_joints);
  FtRoles *self = ft_roles_new(skeleton->n_joints);
  int *pelvis = &self->joints[FT_BONE_PELVIS];

  for (int j = 0; j < skeleton->n_joints; j++)
    names[j] = ft_joint_name_read(skeleton->joints[j].label);

  if (stated != NULL) {
    memcpy(self->joints, stated, sizeof self->joints);
  } else {
    ft_limbs_find_by_name(self, skeleton, names, world);
    ft_limbs_find_by_shape(self, skeleton, world);
  }
  if (*pelvis == FT_NO_JOINT && ft_roles_have_legs(self))
    *pelvis = ft_skeleton_common_ancestor(skeleton, ft_roles_get(self, FT_BONE_THIGH, FT_LEFT),
                                          ft_roles_get(self, FT_BONE_THIGH, FT_RIGHT));
  self->is_human = has_human_build(self, skeleton, names, world);
  self->hips = find_hips(skeleton, names, travel,
                         *pelvis != FT_NO_JOINT ? *pelvis : find_first_fork(skeleton),
                         ft_pose_get_span(skeleton, world));
  if (*pelvis == FT_NO_JOINT)
    *pelvis = self->hips;

  for (int j = 0; j < skeleton->n_joints; j++) {
    self->parts[j] = find_part(self, skeleton, names, j);
    self->sides[j] = find_side(self, skeleton, names, j);
  }
  if (stated != NULL)
    return self;

  complete_trunk(self, skeleton);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    ft_fingers_find(skeleton, world, ft_roles_get(self, FT_BONE_HAND, side),
                    &self->joints[ft_bone_on_side(FT_BONE_THUMB, side)]);
  return self;
}
