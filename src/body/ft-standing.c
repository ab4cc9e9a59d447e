#include "ft-standing.h"

#include "ft-shape.h"

#include <string.h>

#define N_SAMPLES 16

typedef struct {
  const FtClipInfo *info;
  const FtSkeleton *skeleton;
  const FtRoles *roles;
  FtTransform *local;
  FtTransform *world; /* Kept in step with `local`. */
  int anchor;         /* The joint that moves the whole body. */
  FtVec3 left, up, forward;
} Poser;

static void
update(Poser *self)
{
  memcpy(self->world, self->local, sizeof *self->world * self->skeleton->n_joints);
  ft_pose_to_world(self->skeleton, self->world);
}

static FtVec3
direction(const Poser *self, int from, int to)
{
  return ft_pose_get_direction(self->world, from, to);
}

static FtQuat
undo_parent(const Poser *self, int joint)
{
  int parent = self->skeleton->joints[joint].parent;

  return parent == FT_NO_JOINT ? FT_QUAT_IDENTITY : ft_quat_invert(self->world[parent].rotation);
}

/* `rotation` is about the world's axes. */
static void
turn(Poser *self, int joint, FtQuat rotation)
{
  self->local[joint].rotation = ft_quat_multiply(
      undo_parent(self, joint), ft_quat_multiply(rotation, self->world[joint].rotation));
  update(self);
}

/* Takes `main` to `main_goal`, and then `second` as near `second_goal` as it will go. */
static void
orient(Poser *self, int joint, FtVec3 main, FtVec3 main_goal, FtVec3 second, FtVec3 second_goal)
{
  turn(self, joint, ft_quat_roll(ft_quat_between(main, main_goal), main_goal, second, second_goal));
}

static void
aim(Poser *self, int joint, int at, FtVec3 goal)
{
  turn(self, joint, ft_quat_between(direction(self, joint, at), goal));
}

static FtVec3
hip_line(const Poser *self)
{
  return direction(self, ft_roles_get(self->roles, FT_BONE_THIGH, FT_RIGHT),
                   ft_roles_get(self->roles, FT_BONE_THIGH, FT_LEFT));
}

static FtVec3
leg_line(const Poser *self)
{
  return ft_vec3_normalize(
      ft_vec3_sub(ft_roles_get_middle(self->roles, FT_BONE_THIGH, self->world),
                  ft_roles_get_middle(self->roles, FT_BONE_FOOT, self->world)));
}

static FtVec3
trunk_line(const Poser *self)
{
  const FtRoles *roles = self->roles;
  int chest = ft_roles_get_arm_fork(roles, self->skeleton);
  int top = chest != FT_NO_JOINT ? chest : roles->joints[FT_BONE_HEAD];

  if (top == FT_NO_JOINT)
    return leg_line(self);
  return ft_vec3_normalize(ft_vec3_sub(self->world[top].position,
                                       ft_roles_get_middle(roles, FT_BONE_THIGH, self->world)));
}

/* Whether the pose, whichever way up, is a person standing with flat feet and arms out or down. */
static gboolean
is_a_stance(const Poser *self)
{
  FtVec3 up = leg_line(self);
  FtVec3 left = hip_line(self);
  gboolean stands = ft_vec3_dot(trunk_line(self), up) > 0.85 && fabs(ft_vec3_dot(left, up)) < 0.2;

  if (self->roles->joints[FT_BONE_HEAD] != FT_NO_JOINT)
    stands &= ft_vec3_dot(direction(self, self->roles->joints[FT_BONE_PELVIS],
                                    self->roles->joints[FT_BONE_HEAD]),
                          up) > 0.95;
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(self->roles, side);
    FtLimb arm = ft_roles_get_arm(self->roles, side);
    FtVec3 sole = ft_quat_rotate(self->world[leg.end].rotation, self->info->soles[side].down);
    FtVec3 outwards = ft_vec3_scale(left, side == FT_LEFT ? 1 : -1);

    stands &= ft_vec3_dot(direction(self, leg.middle, leg.upper), up) > 0.96 &&
              ft_vec3_dot(direction(self, leg.end, leg.middle), up) > 0.96 &&
              ft_vec3_dot(sole, up) < -0.9;
    if (ft_limb_is_found(arm))
      stands &= ft_vec3_dot(direction(self, arm.upper, arm.end), outwards) > -0.1 &&
                ft_vec3_dot(direction(self, arm.upper, arm.end), up) < 0.5;
  }
  return stands;
}

/* Says how each bone is twisted, which its direction cannot. */
static void
take_usual_rotations(Poser *self, const FtClip *clip)
{
  int n_samples = self->info->has_reference ? 1 : N_SAMPLES;
  g_autofree FtTransform *sample = g_new(FtTransform, self->skeleton->n_joints);

  for (int i = 0; i < n_samples; i++) {
    ft_clip_read_local(clip, n_samples > 1 ? ft_clip_get_sample_frame(clip, i, n_samples) : 0,
                       sample);
    for (int j = self->anchor; j < self->skeleton->n_joints; j++)
      self->local[j].rotation =
          ft_quat_slerp(self->local[j].rotation, sample[j].rotation, 1.0 / (i + 1));
  }
  update(self);
}

/* Points every bone from `base` to `tip` one way, starting at the base. */
static void
straighten(Poser *self, int base, int tip, FtVec3 goal)
{
  int parent = self->skeleton->joints[tip].parent;

  if (tip == base || parent == FT_NO_JOINT)
    return;
  straighten(self, base, parent, goal);
  /* A short bone at a sharp angle only sets the next joint off to one side. */
  if (ft_vec3_dot(direction(self, parent, tip), goal) > 0.7 ||
      ft_vec3_length(self->local[tip].position) >
          0.1 * ft_limb_get_length(ft_roles_get_leg(self->roles, FT_LEFT), self->world))
    aim(self, parent, tip, goal);
}

static void
straighten_trunk(Poser *self)
{
  const FtRoles *roles = self->roles;
  int chest = ft_roles_get_arm_fork(roles, self->skeleton);
  int base = chest;

  if (base == FT_NO_JOINT)
    return;
  /* The lowest joint that turns the chest and not the legs. */
  for (int j = base;
       j != FT_NO_JOINT && !ft_skeleton_is_within(self->skeleton, roles->joints[FT_BONE_PELVIS], j);
       j = self->skeleton->joints[j].parent)
    base = j;
  if (ft_skeleton_is_within(self->skeleton, roles->joints[FT_BONE_PELVIS], base))
    return;
  straighten(self, base, chest, self->up);
  orient(self, chest, self->up, self->up,
         direction(self, ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_RIGHT),
                   ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_LEFT)),
         self->left);
  if (roles->joints[FT_BONE_HEAD] != FT_NO_JOINT &&
      ft_skeleton_is_within(self->skeleton, roles->joints[FT_BONE_HEAD], chest))
    straighten(self, chest, roles->joints[FT_BONE_HEAD], self->up);
}

static void
stretch_limb(Poser *self, FtLimb limb, FtVec3 goal)
{
  aim(self, limb.upper, limb.middle, goal);
  aim(self, limb.middle, limb.end, goal);
}

static void
strike_t_pose(Poser *self)
{
  FtVec3 down = ft_vec3_scale(self->up, -1);

  orient(self, self->anchor, hip_line(self), self->left, trunk_line(self), self->up);
  straighten_trunk(self);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(self->roles, side);
    FtLimb arm = ft_roles_get_arm(self->roles, side);
    const FtSole *sole = &self->info->soles[side];

    if (ft_limb_is_found(arm))
      stretch_limb(self, arm, ft_vec3_scale(self->left, side == FT_LEFT ? 1 : -1));
    stretch_limb(self, leg, down);

    FtQuat ankle = self->world[leg.end].rotation;

    orient(self, leg.end, ft_quat_rotate(ankle, sole->down), down,
           ft_quat_rotate(ankle, sole->forward), self->forward);
  }
}

static void
pose_person(Poser *self, const FtClip *clip)
{
  if (is_a_stance(self)) {
    /* A pose that was drawn along the axes stays exactly as drawn. */
    orient(self, self->anchor, ft_vec3_snap(leg_line(self), 0.98), self->up,
           ft_vec3_snap(hip_line(self), 0.98), self->left);
  } else {
    take_usual_rotations(self, clip);
    strike_t_pose(self);
  }
}

/* Nothing says how a creature stands but the clip, so the zero pose is kept only if its bones rise
 * and fall much as they do in the first frame. */
static void
pose_creature(Poser *self, const FtClip *clip, const FtTransform *first)
{
  double total = 0;
  double mismatch = 0;

  for (int j = self->anchor + 1; j < self->skeleton->n_joints; j++) {
    int parent = self->skeleton->joints[j].parent;

    if (parent == FT_NO_JOINT)
      continue;

    FtVec3 bone = ft_vec3_sub(self->world[j].position, self->world[parent].position);
    FtVec3 played = ft_vec3_sub(first[j].position, first[parent].position);

    total += ft_vec3_length(bone);
    mismatch += fabs(ft_vec3_dot(ft_vec3_sub(bone, played), self->up));
  }
  if (mismatch > 0.3 * total) {
    ft_clip_read_local(clip, 0, self->local);
    update(self);
  }
}

static void
place_on_floor(Poser *self, const FtTransform *first)
{
  g_autoptr(FtShape) shape = ft_shape_new(self->info, first);
  FtVec3 pelvis = self->world[self->roles->joints[FT_BONE_PELVIS]].position;
  double lowest = ft_vec3_dot(pelvis, self->up);

  for (const FtBall *ball = shape->balls; ball < shape->balls + shape->n_balls; ball++) {
    if (ball->bears_weight)
      lowest = fmin(lowest,
                    ft_vec3_dot(ft_ball_get_centre(ball, self->world, 1), self->up) - ball->radius);
  }

  FtVec3 excess = ft_vec3_add_scaled(ft_vec3_flatten(pelvis, self->up), self->up, lowest);

  /* Other figures in the file come along, but not the dummy joints above this one. */
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    if (j == self->anchor || (self->skeleton->joints[j].parent == FT_NO_JOINT &&
                              !ft_skeleton_is_within(self->skeleton, self->anchor, j)))
      self->local[j].position =
          ft_vec3_sub(self->local[j].position, ft_quat_rotate(undo_parent(self, j), excess));
  }
}

static int
find_anchor(const FtSkeleton *skeleton, const FtRoles *roles)
{
  int anchor = ft_skeleton_widen(skeleton, roles->joints[FT_BONE_PELVIS], roles->hips);

  return ft_skeleton_widen(
      skeleton, ft_skeleton_widen(skeleton, anchor, ft_roles_get_arm_fork(roles, skeleton)),
      roles->joints[FT_BONE_HEAD]);
}

void
ft_standing_pose_find(const FtClip *clip, FtTransform *local)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree FtTransform *first = g_new(FtTransform, info->skeleton->n_joints);
  FtQuat from_y_up = ft_quat_invert(ft_up_get_turn_to_y(info->up));
  Poser self = {info,
                info->skeleton,
                info->roles,
                local,
                world,
                find_anchor(info->skeleton, info->roles),
                ft_quat_rotate(from_y_up, ft_vec3(1, 0, 0)),
                ft_up_get_vector(info->up),
                ft_quat_rotate(from_y_up, ft_vec3(0, 0, 1))};

  /* Position channels, where a joint has them, give the bones' true lengths. */
  ft_clip_read_world(clip, 0, first);
  ft_clip_read_local(clip, 0, local);
  for (int j = 0; j < info->skeleton->n_joints; j++)
    local[j].rotation = info->skeleton->joints[j].rest;
  update(&self);

  if (info->roles->is_human)
    pose_person(&self, clip);
  else
    pose_creature(&self, clip, first);
  place_on_floor(&self, first);
}
