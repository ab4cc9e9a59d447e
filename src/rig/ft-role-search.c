#include "ft-role-search.h"

#include "ft-limb-search.h"

static int
find_fork(const FtSkeleton *skeleton, const FtLimb *pair)
{
  if (!ft_limb_is_found(&pair[FT_LEFT]) || !ft_limb_is_found(&pair[FT_RIGHT]))
    return FT_NO_JOINT;
  return ft_skeleton_common_ancestor(skeleton, pair[FT_LEFT].upper, pair[FT_RIGHT].upper);
}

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
  if (!ft_roles_have_legs(self) || self->pelvis == FT_NO_JOINT)
    return FALSE;

  const FtLimb *leg = &self->legs[FT_LEFT];
  const FtLimb *arm = &self->arms[FT_LEFT];
  double length = ft_limb_get_length(leg, world);
  double thigh = ft_vec3_distance(world[leg->upper].position, world[leg->middle].position);
  gboolean has_tail = FALSE;

  if (!(thigh > 0.35 * length && thigh < 0.65 * length))
    return FALSE;
  for (int j = 0; j < skeleton->n_joints; j++)
    has_tail |= names[j].meaning == FT_MEANS_TAIL;
  if (!ft_limb_is_found(arm))
    return !has_tail;

  /* Costumes have tails too, but then the rest must be all the more like a person. */
  double reach = ft_limb_get_length(arm, world) / length;
  double trunk = ft_vec3_distance(world[leg->upper].position, world[arm->upper].position) / length;

  return reach > 0.35 && reach < (has_tail ? 0.7 : 1.1) && trunk < (has_tail ? 0.75 : 1.2);
}

static FtPart
find_part(const FtRoles *self, const FtSkeleton *skeleton, const FtJointName *names, int joint)
{
  int parent = skeleton->joints[joint].parent;

  if (joint != self->hips && joint != self->pelvis &&
      ft_skeleton_is_within(skeleton, self->hips, joint))
    return FT_PART_HELPER;
  if (parent == FT_NO_JOINT || ft_skeleton_is_within(skeleton, self->pelvis, joint))
    return FT_PART_BODY;
  if (names[joint].meaning == FT_MEANS_PROP)
    return FT_PART_HELPER;
  if (self->parts[parent] != FT_PART_BODY && !ft_skeleton_is_within(skeleton, self->hips, parent))
    return self->parts[parent];
  if (names[joint].meaning == FT_MEANS_TAIL || names[joint].meaning == FT_MEANS_APPENDAGE)
    return parent == self->head ? FT_PART_FACE : FT_PART_APPENDAGE;
  if (names[joint].meaning == FT_MEANS_FACE || parent == self->head)
    return FT_PART_FACE;
  /* An animal stands on its fingers. */
  if (self->is_human && (parent == self->arms[FT_LEFT].end || parent == self->arms[FT_RIGHT].end))
    return FT_PART_FINGER;
  return FT_PART_BODY;
}

static FtSide
find_side(const FtRoles *self, const FtSkeleton *skeleton, const FtJointName *names, int joint)
{
  int parent = skeleton->joints[joint].parent;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (joint == self->legs[side].upper || joint == self->arms[side].upper ||
        joint == self->arms[side].collar)
      return side;
  }
  if (parent == FT_NO_JOINT)
    return FT_CENTRE;
  return self->sides[parent] != FT_CENTRE ? self->sides[parent] : names[joint].side;
}

FtRoles *
ft_roles_find(const FtSkeleton *skeleton, const FtTransform *world, const double *travel)
{
  static const FtLimb none = {FT_NO_JOINT, FT_NO_JOINT, FT_NO_JOINT, FT_NO_JOINT, FT_NO_JOINT};
  g_autofree FtJointName *names = g_new0(FtJointName, skeleton->n_joints);
  FtRoles *self = g_atomic_rc_box_new0(FtRoles);

  *self = (FtRoles){.arms = {none, none},
                    .legs = {none, none},
                    .n_joints = skeleton->n_joints,
                    .sides = g_new0(FtSide, skeleton->n_joints),
                    .parts = g_new0(FtPart, skeleton->n_joints)};
  for (int j = 0; j < skeleton->n_joints; j++)
    names[j] = ft_joint_name_read(skeleton->joints[j].label);

  ft_limbs_find_by_name(self, skeleton, names, world);
  ft_limbs_find_by_shape(self, skeleton, world);
  self->chest = find_fork(skeleton, self->arms);
  self->pelvis = find_fork(skeleton, self->legs);
  self->is_human = has_human_build(self, skeleton, names, world);
  self->hips = find_hips(skeleton, names, travel,
                         self->pelvis != FT_NO_JOINT ? self->pelvis : find_first_fork(skeleton),
                         ft_pose_get_span(skeleton, world));
  if (self->pelvis == FT_NO_JOINT)
    self->pelvis = self->hips;

  for (int j = 0; j < skeleton->n_joints; j++) {
    self->parts[j] = find_part(self, skeleton, names, j);
    self->sides[j] = find_side(self, skeleton, names, j);
  }
  return self;
}
