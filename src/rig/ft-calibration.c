#include "ft-calibration.h"

#include "ft-base-pose.h"
#include "ft-flat-foot.h"

#define LEFT ft_vec3(1, 0, 0)
#define UP ft_vec3(0, 1, 0)
#define DOWN ft_vec3(0, -1, 0)
#define FORWARD ft_vec3(0, 0, 1)
#define MAX_SOLE_ERROR (28 * FT_RADIANS_PER_DEGREE)

typedef struct {
  const FtClip *clip;
  const FtClipInfo *info;
  const FtRoles *roles;
  const FtBasePose *base;
  FtQuat flat_toes[2]; /* By side; zero until a foot is seen planted. */
} Rig;

static FtVec3
snap(FtVec3 v, double cosine)
{
  return ft_vec3_snap(ft_vec3_normalize(v), cosine);
}

static FtQuat
from_up_and_left(FtVec3 up, FtVec3 left)
{
  return ft_quat_roll(ft_quat_between(up, UP), UP, left, LEFT);
}

/* The nearest rotation that lays the joint's axes along the body's. */
static FtQuat
square_up(FtQuat rotation)
{
  FtQuat inverse = ft_quat_invert(rotation);
  FtVec3 up = snap(ft_quat_rotate(inverse, UP), 0);

  return from_up_and_left(up, snap(ft_vec3_flatten(ft_quat_rotate(inverse, LEFT), up), 0));
}

static FtVec3
in_frame_of(const Rig *rig, int joint, FtVec3 v)
{
  return ft_quat_rotate(ft_quat_invert(rig->base->world[joint].rotation), v);
}

/* The direction between two bones' joints, in `joint`'s frame; zero if either is missing. */
static FtVec3
direction_between(const Rig *rig, int joint, FtBone from, FtBone to)
{
  const FtTransform *world = rig->base->world;
  const int *joints = rig->roles->joints;

  if (to == FT_NO_BONE || joints[from] == FT_NO_JOINT || joints[to] == FT_NO_JOINT)
    return ft_vec3(0, 0, 0);
  return ft_vec3_normalize(in_frame_of(
      rig, joint, ft_vec3_sub(world[joints[to]].position, world[joints[from]].position)));
}

/* The way that a bone of a limb points in the T-pose. */
static FtVec3
t_direction(FtBone bone)
{
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  double outwards = ft_bone_get_side(bone) == FT_LEFT ? 1 : -1;

  if (left == FT_BONE_THIGH || left == FT_BONE_SHIN)
    return DOWN;
  return ft_vec3_normalize(ft_vec3(outwards, 0, left >= FT_BONE_THUMB && left < FT_BONE_INDEX));
}

/* With no standing pose to go by, a limb's twist comes from the way that it bends (elbows forwards
 * and knees backwards), and from the habit of laying a joint's axes along its bone. */
static FtQuat
settle_twist(const Rig *rig, FtBone bone, FtQuat rotation, FtVec3 direction)
{
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  FtVec3 along = t_direction(bone);
  FtVec3 hinge = left == FT_BONE_THIGH || left == FT_BONE_UPPER_ARM
                     ? ft_base_pose_observe_hinge(rig->clip, rig->roles, bone)
                     : ft_vec3(0, 0, 0);
  gboolean bends = ft_vec3_length(hinge) > 0;

  if (bends)
    rotation = ft_quat_roll(rotation, along, hinge,
                            ft_vec3_cross(along, ft_vec3(0, 0, left == FT_BONE_THIGH ? -1 : 1)));
  if (along.z != 0 || fabs(direction.at[ft_vec3_main_axis(direction)]) < 0.95)
    return rotation;

  FtQuat squared = ft_quat_aim(square_up(rotation), direction, along);

  return bends && ft_quat_angle_between(squared, rotation) > 25 * FT_RADIANS_PER_DEGREE ? rotation
                                                                                        : squared;
}

static FtQuat
pose_long_bone(const Rig *rig, FtBone bone, FtQuat rotation, FtVec3 direction)
{
  rotation = ft_quat_aim(rotation, direction, t_direction(bone));
  return rig->base->stands ? rotation : settle_twist(rig, bone, rotation, direction);
}

/* Knuckles are never quite level, so they count only where they show the palm to be turned. */
static FtQuat
pose_hand(const Rig *rig, int joint, FtSide side, FtQuat rotation)
{
  FtVec3 across = direction_between(rig, joint, ft_bone_on_side(FT_BONE_LITTLE, side),
                                    ft_bone_on_side(FT_BONE_INDEX, side));
  FtQuat level = ft_quat_roll(rotation, LEFT, across, FORWARD);

  return ft_vec3_length(across) > 0 &&
                 ft_quat_angle_between(level, rotation) > 25 * FT_RADIANS_PER_DEGREE
             ? level
             : rotation;
}

/* As the rig's own sole has it, where that is known. */
static FtQuat
level_foot(const Rig *rig, int joint, FtQuat rotation)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtSole *sole = &rig->info->soles[side];

    if (ft_roles_get(rig->info->roles, FT_BONE_FOOT, side) == joint &&
        ft_vec3_length(sole->down) > 0)
      return ft_quat_roll(ft_quat_aim(rotation, sole->down, DOWN), UP, sole->forward, FORWARD);
  }
  return rotation;
}

/* A foot that is planted far from level is meant to be on tiptoe, and is left so. */
static FtQuat
pose_foot(Rig *rig, int joint, FtSide side, FtQuat rotation)
{
  FtFlatFoot flat;

  rotation = level_foot(rig, joint, rotation);
  if (!ft_flat_foot_observe(rig->clip, rig->roles, side, &flat) ||
      ft_quat_rotate(rotation, flat.down).y > -cos(MAX_SOLE_ERROR))
    return rotation;
  rig->flat_toes[side] = flat.toes;
  return ft_quat_aim(rotation, flat.down, DOWN);
}

static gboolean
is_in_trunk(const Rig *rig, int joint)
{
  const int *joints = rig->roles->joints;

  return ft_skeleton_is_within(rig->info->skeleton, joints[FT_BONE_HEAD], joint) ||
         ft_skeleton_is_within(rig->info->skeleton, joints[FT_BONE_CHEST], joint);
}

/* Wrists spend whole clips well turned, so it takes more than half a right angle to show that one
 * was built turned. */
static FtQuat
discount_turn(FtQuat local)
{
  gboolean is_reversed = ft_quat_angle_between(FT_QUAT_IDENTITY, local) > 2 * G_PI / 3;

  return is_reversed ? local : ft_quat_slerp(FT_QUAT_IDENTITY, local, 0.7);
}

/* A joint's rotation in the T-pose, given its parent's. */
static FtQuat
pose_joint(Rig *rig, const FtCalibration *self, int joint, FtBone bone, FtQuat parent)
{
  gboolean stands = rig->base->stands;
  FtSide side = ft_bone_get_side(bone);
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  FtQuat local = rig->base->local[joint].rotation;
  FtQuat rotation =
      ft_quat_multiply(parent, !stands && left == FT_BONE_HAND ? discount_turn(local) : local);

  if (bone != FT_NO_BONE && ft_vec3_length(self->directions[bone]) > 0)
    return pose_long_bone(rig, bone, rotation, self->directions[bone]);
  if (left == FT_BONE_FOOT)
    return pose_foot(rig, joint, side, rotation);
  if (left == FT_BONE_TOES && ft_quat_dot(rig->flat_toes[side], rig->flat_toes[side]) > 0)
    return ft_quat_multiply(parent, rig->flat_toes[side]);
  if (left == FT_BONE_HAND)
    return pose_hand(rig, joint, side, stands ? rotation : square_up(rotation));
  if (stands)
    return rotation;
  if (left == FT_BONE_COLLAR)
    return pose_long_bone(rig, bone, rotation, direction_between(rig, joint, bone, bone + 1));
  /* A fingertip is straight when it lies like the bone before it. */
  if (left >= FT_BONE_THUMB)
    return ft_quat_multiply(parent, square_up(discount_turn(local)));
  return is_in_trunk(rig, joint) ? square_up(rotation) : rotation;
}

/* The turn that stands the base pose upright, facing +Z. */
static FtQuat
find_body_turn(const Rig *rig)
{
  const FtBasePose *base = rig->base;
  int hips = rig->roles->joints[FT_BONE_PELVIS];

  if (base->stands) {
    FtVec3 up = snap(base->up, 0.94);

    return from_up_and_left(up, snap(ft_vec3_flatten(base->left, up), 0.995));
  }

  FtVec3 left = snap(in_frame_of(rig, hips, base->left), 0.95);
  FtVec3 up = snap(ft_vec3_flatten(in_frame_of(rig, hips, base->up), left), 0.8);

  return ft_quat_multiply(from_up_and_left(up, left), ft_quat_invert(base->world[hips].rotation));
}

static int
find_trunk(const FtSkeleton *skeleton, const FtRoles *roles)
{
  int trunk = roles->joints[FT_BONE_PELVIS];
  int waist = ft_skeleton_common_ancestor(skeleton, trunk, roles->joints[FT_BONE_CHEST]);

  if (waist != FT_NO_JOINT)
    trunk = waist;
  while (skeleton->joints[trunk].order.n_axes < 3 && skeleton->joints[trunk].parent != FT_NO_JOINT)
    trunk = skeleton->joints[trunk].parent;
  return trunk;
}

static FtBone
find_bone(const FtRoles *roles, int joint)
{
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (roles->joints[bone] == joint)
      return bone;
  }
  return FT_NO_BONE;
}

static void
pose_joints(Rig *rig, FtCalibration *self, FtQuat body_turn)
{
  const FtSkeleton *skeleton = rig->info->skeleton;
  FtQuat from_file =
      ft_quat_multiply(ft_quat_invert(self->facing), ft_up_get_turn_to_y(rig->info->up));

  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;
    FtQuat above = parent != FT_NO_JOINT ? self->t_pose[parent] : from_file;

    if (!ft_skeleton_is_within(skeleton, j, self->trunk))
      self->t_pose[j] = ft_quat_multiply(above, rig->base->local[j].rotation);
    else if (j == self->trunk ||
             ft_skeleton_is_within(skeleton, rig->roles->joints[FT_BONE_PELVIS], j))
      self->t_pose[j] = ft_quat_multiply(body_turn, rig->base->world[j].rotation);
    else
      self->t_pose[j] = pose_joint(rig, self, j, find_bone(rig->roles, j), above);

    self->rest[j] = rig->base->local[j];
    if (j == self->trunk || !rig->base->stands)
      self->rest[j].rotation = ft_quat_multiply(ft_quat_invert(above), self->t_pose[j]);
  }
}

/* While the thighs are the ones that were found, the found body says which way is up, so that one
 * wrong joint in a map spoils one bone and not the whole figure. */
static FtBasePose *
find_base_pose(const FtClip *clip, const FtRoles *roles)
{
  const FtRoles *found = ft_clip_get_info(clip)->roles;
  gboolean agrees = found->is_human && roles->joints[FT_BONE_PELVIS] != FT_NO_JOINT;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    agrees &= ft_roles_get(found, FT_BONE_THIGH, side) == ft_roles_get(roles, FT_BONE_THIGH, side);
  return ft_base_pose_new(clip, agrees ? found : roles);
}

FtCalibration *
ft_calibration_new(const FtClip *clip, const FtRoles *roles)
{
  g_autoptr(FtBasePose) base = find_base_pose(clip, roles);

  if (base == NULL)
    return NULL;

  Rig rig = {clip, ft_clip_get_info(clip), roles, base};
  FtCalibration *self = g_new0(FtCalibration, 1);
  FtQuat body_turn = find_body_turn(&rig);
  FtQuat facing = ft_quat_multiply(ft_up_get_turn_to_y(rig.info->up), ft_quat_invert(body_turn));

  self->t_pose = g_new0(FtQuat, rig.info->skeleton->n_joints);
  self->rest = g_new0(FtTransform, rig.info->skeleton->n_joints);
  self->trunk = find_trunk(rig.info->skeleton, roles);
  self->facing =
      base->stands && ft_quat_rotate(facing, UP).y > 0.9 ? square_up(facing) : FT_QUAT_IDENTITY;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    self->directions[bone] =
        direction_between(&rig, roles->joints[bone], bone, ft_bone_get_next(bone));
  pose_joints(&rig, self, body_turn);
  return self;
}

void
ft_calibration_free(FtCalibration *self)
{
  g_free(self->t_pose);
  g_free(self->rest);
  g_free(self);
}
