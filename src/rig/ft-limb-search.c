#include "ft-limb-search.h"

#include <string.h>

typedef struct {
  const FtSkeleton *skeleton;
  const FtJointName *names;
  const FtTransform *world;
} Rig;

static int
parent_of(const Rig *rig, int joint)
{
  return joint == FT_NO_JOINT ? FT_NO_JOINT : rig->skeleton->joints[joint].parent;
}

static FtVec3
bone_between(const Rig *rig, int from, int to)
{
  return ft_vec3_sub(rig->world[to].position, rig->world[from].position);
}

static gboolean
is_named(const Rig *rig, int joint, FtMeaning meaning, FtSide side)
{
  return joint != FT_NO_JOINT && rig->names[joint].meaning == meaning &&
         rig->names[joint].side == side;
}

static int
first_named(const Rig *rig, FtMeaning meaning, FtSide side)
{
  for (int j = 0; j < rig->skeleton->n_joints; j++) {
    if (is_named(rig, j, meaning, side))
      return j;
  }
  return FT_NO_JOINT;
}

/* Whether the bone from `joint` to `lower` carries on the one before, both as posed and at rest. A
 * leg that is swung out lines up with the pelvis's own bone, but only for a moment. */
static gboolean
is_in_line(const Rig *rig, int joint, int lower)
{
  int above = parent_of(rig, joint);
  FtVec3 before = ft_vec3_normalize(bone_between(rig, above, joint));
  FtVec3 after = ft_vec3_normalize(bone_between(rig, joint, lower));
  FtQuat to_rest = ft_quat_multiply(
      ft_quat_multiply(rig->world[above].rotation, rig->skeleton->joints[joint].rest),
      ft_quat_invert(rig->world[joint].rotation));

  return ft_vec3_dot(before, after) >= 0.8 &&
         ft_vec3_dot(before, ft_quat_rotate(to_rest, after)) >= 0.93;
}

/* The joint that swings the bone above `lower`, past any twist joints that lie along that bone. */
static int
bone_start(const Rig *rig, int lower)
{
  int start = parent_of(rig, lower);

  while (start != FT_NO_JOINT &&
         is_named(rig, parent_of(rig, start), rig->names[start].meaning, rig->names[start].side) &&
         is_in_line(rig, start, lower))
    start = parent_of(rig, start);
  return start;
}

static FtLimb
find_named_limb(const Rig *rig, FtSide side, FtMeaning middle_meaning, FtMeaning end_meaning)
{
  for (int end = 0; end < rig->skeleton->n_joints; end++) {
    if (!is_named(rig, end, end_meaning, side))
      continue;

    int middle = bone_start(rig, end);

    /* Animals have a further joint between knee and foot. */
    if (!is_named(rig, middle, middle_meaning, side) &&
        is_named(rig, parent_of(rig, middle), middle_meaning, side))
      middle = parent_of(rig, middle);

    int upper = bone_start(rig, middle);

    if (parent_of(rig, upper) != FT_NO_JOINT && rig->names[middle].side == side)
      return (FtLimb){FT_NO_JOINT, upper, middle, end, FT_NO_JOINT};
  }
  return FT_NO_LIMB;
}

/* The named toe, else the ankle's first child. */
static int
find_toe(const Rig *rig, int ankle, FtSide side)
{
  int toe = rig->names != NULL ? first_named(rig, FT_MEANS_TOE, side) : FT_NO_JOINT;
  int next = ankle + 1;

  if (toe != FT_NO_JOINT && ft_skeleton_is_within(rig->skeleton, toe, ankle))
    return toe;
  return next < rig->skeleton->n_joints && parent_of(rig, next) == ankle ? next : FT_NO_JOINT;
}

static void
set_limbs(FtRoles *roles, FtSide side, FtLimb arm, FtLimb leg)
{
  const int joints[] = {arm.collar, arm.upper,  arm.middle, arm.end,
                        leg.upper,  leg.middle, leg.end,    leg.toe};

  memcpy(&roles->joints[ft_bone_on_side(FT_BONE_COLLAR, side)], joints, sizeof joints);
}

void
ft_limbs_find_by_name(FtRoles *roles, const FtSkeleton *skeleton, const FtJointName *names,
                      const FtTransform *world)
{
  Rig rig = {skeleton, names, world};

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = find_named_limb(&rig, side, FT_MEANS_KNEE, FT_MEANS_ANKLE);
    FtLimb arm = find_named_limb(&rig, side, FT_MEANS_ELBOW, FT_MEANS_WRIST);

    if (ft_limb_is_found(leg))
      leg.toe = find_toe(&rig, leg.end, side);
    if (ft_limb_is_found(arm) && names[parent_of(&rig, arm.upper)].side == side)
      arm.collar = parent_of(&rig, arm.upper);
    set_limbs(roles, side, arm, leg);
  }
  roles->joints[FT_BONE_NECK] = first_named(&rig, FT_MEANS_NECK, FT_CENTRE);
  roles->joints[FT_BONE_HEAD] = first_named(&rig, FT_MEANS_HEAD, FT_CENTRE);
}

/* A joint and everything below it. */
typedef struct {
  int n_joints;
  double reach; /* Along its longest chain. */
  int next;     /* The child on that chain. */
} Branch;

static Branch *
measure_branches(const Rig *rig)
{
  Branch *branches = g_new0(Branch, rig->skeleton->n_joints);

  for (int j = 0; j < rig->skeleton->n_joints; j++)
    branches[j] = (Branch){1, 0, FT_NO_JOINT};
  for (int j = rig->skeleton->n_joints - 1; j >= 0; j--) {
    int parent = parent_of(rig, j);

    if (parent == FT_NO_JOINT)
      continue;

    double reach = branches[j].reach + ft_vec3_length(bone_between(rig, parent, j));

    branches[parent].n_joints += branches[j].n_joints;
    if (reach >= branches[parent].reach) {
      branches[parent].reach = reach;
      branches[parent].next = j;
    }
  }
  return branches;
}

/* A limb bends between the two neighbouring bones whose shorter one is longest. */
static FtLimb
limb_along(const Rig *rig, const Branch *branches, int start)
{
  FtLimb limb = FT_NO_LIMB;
  double best = 0;

  for (int upper = start; branches[upper].next != FT_NO_JOINT; upper = branches[upper].next) {
    int middle = branches[upper].next;
    int end = branches[middle].next;

    if (end == FT_NO_JOINT)
      break;

    double shorter = fmin(ft_vec3_length(bone_between(rig, upper, middle)),
                          ft_vec3_length(bone_between(rig, middle, end)));

    if (shorter > best) {
      best = shorter;
      limb = (FtLimb){FT_NO_JOINT, upper, middle, end, FT_NO_JOINT};
    }
  }
  return limb;
}

/* Returns how many pairs of matching, limb-sized sibling branches there are; keeps two. */
static int
find_pairs(const Rig *rig, const Branch *branches, FtLimb pairs[2][2])
{
  int n_joints = rig->skeleton->n_joints;
  int n_pairs = 0;

  for (int a = 1; a < n_joints; a++) {
    if (branches[a].reach < 0.25 * branches[0].reach)
      continue;
    for (int b = a + branches[a].n_joints; b < n_joints && parent_of(rig, b) == parent_of(rig, a);
         b += branches[b].n_joints) {
      FtLimb first = limb_along(rig, branches, a);
      FtLimb second = limb_along(rig, branches, b);

      if (branches[a].n_joints != branches[b].n_joints ||
          fabs(branches[a].reach - branches[b].reach) > 0.1 * branches[a].reach ||
          !ft_limb_is_found(first) || !ft_limb_is_found(second))
        continue;
      if (n_pairs < 2) {
        pairs[n_pairs][0] = first;
        pairs[n_pairs][1] = second;
      }
      n_pairs++;
    }
  }
  return n_pairs;
}

/* Where the foot points, in the world; failing that, where the knee does. */
static FtVec3
leg_forward(const Rig *rig, FtLimb leg)
{
  if (leg.toe != FT_NO_JOINT)
    return bone_between(rig, leg.end, leg.toe);
  for (int t = 0; t < rig->skeleton->n_tips; t++) {
    if (rig->skeleton->tips[t].joint == leg.end)
      return ft_quat_rotate(rig->world[leg.end].rotation, rig->skeleton->tips[t].offset);
  }
  return ft_vec3_sub(bone_between(rig, leg.upper, leg.middle),
                     bone_between(rig, leg.middle, leg.end));
}

static FtLimb
pick_side(const Rig *rig, const FtLimb pair[2], FtVec3 left, FtSide side)
{
  int left_one = ft_vec3_dot(bone_between(rig, pair[1].upper, pair[0].upper), left) >= 0 ? 0 : 1;

  return pair[side == FT_LEFT ? left_one : 1 - left_one];
}

/* The end of the longest branch of the chest that is no arm. */
static int
find_head(const Rig *rig, const Branch *branches, int chest, const FtRoles *roles)
{
  int head = FT_NO_JOINT;

  for (int j = chest + 1; j < chest + branches[chest].n_joints; j += branches[j].n_joints) {
    if (!ft_skeleton_is_within(rig->skeleton, ft_roles_get(roles, FT_BONE_HAND, FT_LEFT), j) &&
        !ft_skeleton_is_within(rig->skeleton, ft_roles_get(roles, FT_BONE_HAND, FT_RIGHT), j) &&
        (head == FT_NO_JOINT || branches[j].reach > branches[head].reach))
      head = j;
  }
  while (head != FT_NO_JOINT && branches[head].next != FT_NO_JOINT &&
         branches[branches[head].next].n_joints == branches[head].n_joints - 1)
    head = branches[head].next;
  return head;
}

static void
find_limbs(FtRoles *roles, Rig rig, const Branch *branches)
{
  const FtSkeleton *skeleton = rig.skeleton;
  const FtTransform *world = rig.world;
  FtLimb pairs[2][2];

  if (find_pairs(&rig, branches, pairs) != 2)
    return;

  int forks[2];

  for (int i = 0; i < 2; i++)
    forks[i] = ft_skeleton_common_ancestor(skeleton, pairs[i][0].upper, pairs[i][1].upper);
  if (forks[0] == FT_NO_JOINT || forks[1] == FT_NO_JOINT)
    return;

  int legs =
      ft_limb_get_length(pairs[0][0], world) >= ft_limb_get_length(pairs[1][0], world) ? 0 : 1;

  /* Long arms, or what they hold, still hang further from the root than the legs do. */
  if (forks[0] != forks[1] && ft_skeleton_is_within(skeleton, forks[legs], forks[1 - legs]))
    legs = 1 - legs;

  int chest = forks[1 - legs];

  for (int i = 0; i < 2; i++)
    pairs[legs][i].toe = find_toe(&rig, pairs[legs][i].end, FT_CENTRE);

  FtVec3 forward =
      ft_vec3_add(leg_forward(&rig, pairs[legs][0]), leg_forward(&rig, pairs[legs][1]));
  FtVec3 left = ft_vec3_cross(bone_between(&rig, forks[legs], chest), forward);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb arm = pick_side(&rig, pairs[1 - legs], left, side);

    if (parent_of(&rig, arm.upper) != chest)
      arm.collar = parent_of(&rig, arm.upper);
    set_limbs(roles, side, arm, pick_side(&rig, pairs[legs], left, side));
  }
}

void
ft_limbs_find_by_shape(FtRoles *roles, const FtSkeleton *skeleton, const FtTransform *world)
{
  Rig rig = {skeleton, NULL, world};
  g_autofree Branch *branches = measure_branches(&rig);

  if (!ft_roles_have_legs(roles))
    find_limbs(roles, rig, branches);
  if (roles->joints[FT_BONE_HEAD] != FT_NO_JOINT || roles->joints[FT_BONE_NECK] != FT_NO_JOINT ||
      !ft_roles_have_arms(roles))
    return;

  int chest = ft_roles_get_arm_fork(roles, skeleton);

  /* Where the legs hang from the chest too, the longest other branch is no neck. */
  if (chest == FT_NO_JOINT ||
      ft_skeleton_is_within(skeleton, ft_roles_get(roles, FT_BONE_THIGH, FT_LEFT), chest))
    return;
  roles->joints[FT_BONE_HEAD] = find_head(&rig, branches, chest, roles);
  if (roles->joints[FT_BONE_HEAD] != FT_NO_JOINT &&
      parent_of(&rig, roles->joints[FT_BONE_HEAD]) != chest)
    roles->joints[FT_BONE_NECK] = parent_of(&rig, roles->joints[FT_BONE_HEAD]);
}
