/* A mannequin's flesh, for a rig with a person's build. */
#include "ft-shape-builder.h"

static int
add_joint_ball(FtShapeBuilder *self, int joint, double radius_mm)
{
  return add_ball(self, joint, ft_vec3(0, 0, 0), radius_mm * self->mm);
}

/* A ball at `a`, drawn towards `b` and `c` by these fractions. */
static int
add_ball_among(FtShapeBuilder *self, int a, int b, double to_b, int c, double to_c,
               double radius_mm)
{
  int index = add_joint_ball(self, a, radius_mm);
  FtBall *ball = ball_at(self, index);

  *ball = (FtBall){{a, b, c}, {1 - to_b - to_c, to_b, to_c}, ball->offset, ball->radius, TRUE};
  return index;
}

static void
mark_subtree_fleshed(FtShapeBuilder *self, int top)
{
  for (int j = top; j < self->skeleton->n_joints && ft_skeleton_is_within(self->skeleton, j, top);
       j++)
    self->fleshed[j] = TRUE;
}

static FtVec3
to_joint_frame(const FtShapeBuilder *self, int joint, FtVec3 point)
{
  return ft_quat_rotate(ft_quat_invert(self->world[joint].rotation),
                        ft_vec3_sub(point, self->world[joint].position));
}

/* Where a joint's own bone ends, in its frame: its furthest tip, else the mean of its children. */
static FtVec3
bone_end(const FtShapeBuilder *self, int joint)
{
  FtVec3 end = ft_vec3(0, 0, 0);
  int n_children = 0;

  for (int t = 0; t < self->skeleton->n_tips; t++) {
    const FtTip *tip = &self->skeleton->tips[t];

    if (tip->joint == joint && ft_vec3_length(tip->offset) > ft_vec3_length(end))
      end = tip->offset;
  }
  if (ft_vec3_length(end) > 0)
    return end;
  for (int j = joint + 1; j < self->skeleton->n_joints; j++) {
    if (self->skeleton->joints[j].parent == joint)
      end = ft_vec3_lerp(end, to_joint_frame(self, joint, self->world[j].position),
                         1.0 / ++n_children);
  }
  return end;
}

/* The bone that leads to a joint, in the joint's own frame at rest. */
static FtVec3
bone_before(const FtShapeBuilder *self, int joint)
{
  const FtJoint *end = &self->skeleton->joints[joint];

  return ft_quat_rotate(ft_quat_invert(end->rest), end->offset);
}

/* The direction of a joint's bone; without one, that of the bone before it. */
static FtVec3
bone_direction(const FtShapeBuilder *self, int joint)
{
  FtVec3 end = bone_end(self, joint);

  return ft_vec3_normalize(ft_vec3_length(end) > self->mm ? end : bone_before(self, joint));
}

/* How far the sole is below the ankle. Riggers put an End Site on the skin and a toe joint inside
 * it, 16 mm in the median of nine characters; a foot much flatter than a real one runs through the
 * middle of the flesh. */
static double
find_sole_depth(const FtShapeBuilder *self, FtSide side, FtVec3 toe)
{
  const FtSole *sole = &self->info->soles[side];
  double depth = ft_vec3_dot(toe, sole->down) / self->mm;

  if (sole->depth > 0)
    return sole->depth * self->shape->leg_length;
  if (sole->meets_toe)
    return depth * self->mm;
  if (depth < 45)
    return 85 * self->mm;
  if (ft_roles_get(self->roles, FT_BONE_TOES, side) != FT_NO_JOINT)
    depth += 16;
  return CLAMP(depth, 61, 165) * self->mm;
}

/* Heel and toe balls rest on the sole. */
static void
add_foot(FtShapeBuilder *self, FtSide side, int ankle_ball)
{
  FtLimb leg = ft_roles_get_leg(self->roles, side);
  const FtSole *sole = &self->info->soles[side];
  double mm = self->mm;
  FtVec3 toe = leg.toe != FT_NO_JOINT ? to_joint_frame(self, leg.end, self->world[leg.toe].position)
                                      : bone_end(self, leg.end);
  double depth = find_sole_depth(self, side, toe);
  double reach = CLAMP(ft_vec3_dot(toe, sole->forward), 145 * mm, 190 * mm) - 25 * mm;
  FtVec3 heel_centre =
      ft_vec3_add_scaled(ft_vec3_scale(sole->down, depth - 40 * mm), sole->forward, -20 * mm);
  FtVec3 toe_centre =
      ft_vec3_add_scaled(ft_vec3_scale(sole->down, depth - 25 * mm), sole->forward, reach);
  int heel_ball = add_ball(self, leg.end, heel_centre, 40 * mm);
  int toe_ball = add_ball(self, leg.end, toe_centre, 25 * mm);

  join(self, ankle_ball, heel_ball, side);
  join(self, heel_ball, toe_ball, side);
  join(self, ankle_ball, toe_ball, side);
  self->shape->heels[side] = heel_ball;
  self->shape->toes[side] = toe_ball;

  /* Toes bend freely in captures, so they are drawn but the ball of the foot takes the weight. */
  if (leg.toe != FT_NO_JOINT && reach < 150 * mm) {
    int tip =
        add_ball(self, leg.toe, ft_vec3_scale(bone_direction(self, leg.toe), 55 * mm), 19 * mm);
    FtQuat to_toe = ft_quat_multiply(ft_quat_invert(self->world[leg.toe].rotation),
                                     self->world[leg.end].rotation);
    FtVec3 down = ft_vec3_dot(ft_vec3_normalize(toe), sole->down) < 0.9 &&
                          fabs(ft_vec3_dot(bone_direction(self, leg.toe), sole->down)) < 0.35
                      ? sole->down
                      : ft_quat_rotate(to_toe, sole->down);
    FtBall *ball = ball_at(self, tip);

    ball->offset = ft_vec3_add_scaled(ft_vec3_flatten(ball->offset, down), down,
                                      depth - 21 * mm - ft_vec3_dot(toe, sole->down));
    ball->bears_weight = FALSE;
    join(self, toe_ball, tip, side);
  }
}

static void
add_leg(FtShapeBuilder *self, FtSide side)
{
  FtLimb leg = ft_roles_get_leg(self->roles, side);
  int seat = add_joint_ball(self, leg.upper, 90);
  int knee = join(self, seat, add_joint_ball(self, leg.middle, 58), side);
  int calf = join(self, knee, add_ball_among(self, leg.middle, leg.end, 0.3, leg.end, 0, 57), side);

  self->shape->seats[side] = seat;
  add_foot(self, side, join(self, calf, add_joint_ball(self, leg.end, 36), side));
  mark_subtree_fleshed(self, leg.upper);
}

static gboolean
has_fingers(const FtShapeBuilder *self, int wrist)
{
  int n_below = 0;

  for (int j = wrist + 1;
       j < self->skeleton->n_joints && ft_skeleton_is_within(self->skeleton, j, wrist); j++)
    n_below += self->roles->parts[j] == FT_PART_FINGER;
  return n_below >= 6;
}

static void
add_arm(FtShapeBuilder *self, FtSide side)
{
  FtLimb arm = ft_roles_get_arm(self->roles, side);
  int shoulder = add_joint_ball(self, arm.upper, 53);
  int elbow = join(self, shoulder, add_joint_ball(self, arm.middle, 38), side);
  int wrist = join(self, elbow, add_joint_ball(self, arm.end, 26), side);

  mark_subtree_fleshed(self, arm.upper);
  if (has_fingers(self, arm.end)) {
    for (int j = arm.end + 1; j < self->skeleton->n_joints; j++)
      self->fleshed[j] &= !ft_skeleton_is_within(self->skeleton, j, arm.end);
    return;
  }

  FtVec3 along = ft_vec3_scale(bone_direction(self, arm.end), self->mm);
  int palm = add_ball(self, arm.end, ft_vec3_scale(along, 62), 31 * self->mm);
  int tip = add_ball(self, arm.end, ft_vec3_scale(along, 128), 19 * self->mm);

  ball_at(self, palm)->bears_weight = FALSE;
  ball_at(self, tip)->bears_weight = FALSE;
  join(self, join(self, wrist, palm, side), tip, side);
}

/* The joint on the spine nearest a fraction of the way from the hip joints to the shoulders. */
static int
spine_joint_at(const FtShapeBuilder *self, double fraction)
{
  const FtRoles *roles = self->roles;
  int thigh = ft_roles_get(roles, FT_BONE_THIGH, FT_LEFT);
  int shoulder = ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_LEFT);
  int best = ft_roles_get_arm_fork(roles, self->skeleton);
  double best_error = INFINITY;

  for (int j = best; j != FT_NO_JOINT && roles->parts[j] == FT_PART_BODY;
       j = self->skeleton->joints[j].parent) {
    double below = distance(self, thigh, j);
    double error = fabs(below / (below + distance(self, j, shoulder)) - fraction);

    if (error < best_error) {
      best = j;
      best_error = error;
    }
  }
  return best;
}

static FtCapsule *
get_newest(const FtShapeBuilder *self)
{
  return &g_array_index(self->capsules, FtCapsule, self->capsules->len - 1);
}

/* A column down each side, from seat through waist to chest, gives a trunk wider than it is deep
 * without knowing which way any joint's axes point. */
static void
add_trunk(FtShapeBuilder *self)
{
  const FtRoles *roles = self->roles;
  int waist = spine_joint_at(self, 0.38);
  int ribs = spine_joint_at(self, 0.55);
  int columns[2][3]; /* Seat, waist and chest. */

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int thigh = ft_roles_get(roles, FT_BONE_THIGH, side);
    int shoulder = ft_roles_get(roles, FT_BONE_UPPER_ARM, side);
    int other_thigh = ft_roles_get(roles, FT_BONE_THIGH, 1 - side);
    int other_shoulder = ft_roles_get(roles, FT_BONE_UPPER_ARM, 1 - side);
    double hip_width = fmax(distance(self, thigh, other_thigh), self->mm);
    double lift = 1 - 80 * self->mm / fmax(distance(self, ribs, shoulder), 150 * self->mm);

    columns[side][0] = add_ball_among(self, thigh, other_thigh, 0.14, waist, 0.12, 90);
    columns[side][1] = add_ball_among(self, waist, thigh, 30 * self->mm / hip_width, other_thigh,
                                      -30 * self->mm / hip_width, 82);
    columns[side][2] =
        add_ball_among(self, ribs, shoulder, 0.72 * lift, other_shoulder, 0.28 * lift, 94);
    join(self, columns[side][2], add_joint_ball(self, shoulder, 49), FT_CENTRE);
    get_newest(self)->joint = ft_roles_get_arm_fork(roles, self->skeleton);
  }
  for (int i = 0; i + 1 < 3; i++) {
    int left = (int)self->capsules->len;

    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      join(self, columns[side][i], columns[side][i + 1], FT_CENTRE);
      get_newest(self)->twin = left + 1 - (int)side;
      get_newest(self)->joint = i == 0 ? roles->hips : ft_roles_get_arm_fork(roles, self->skeleton);
    }
  }

  for (int j = 0; j < self->skeleton->n_joints; j++) {
    gboolean in_arm =
        ft_skeleton_is_within(self->skeleton, j, ft_roles_get(roles, FT_BONE_HAND, FT_LEFT)) ||
        ft_skeleton_is_within(self->skeleton, j, ft_roles_get(roles, FT_BONE_HAND, FT_RIGHT));

    if (!in_arm && roles->parts[j] != FT_PART_APPENDAGE &&
        ft_skeleton_is_within(self->skeleton, j, roles->hips))
      self->fleshed[j] = TRUE;
  }
}

static void
add_head(FtShapeBuilder *self)
{
  const FtRoles *roles = self->roles;
  int left = ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_LEFT);
  int chest = ft_roles_get_arm_fork(roles, self->skeleton);
  int head = roles->joints[FT_BONE_HEAD] != FT_NO_JOINT ? roles->joints[FT_BONE_HEAD] : chest;
  int base = add_ball_among(self, left, ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_RIGHT), 0.5, left,
                            0, 54);

  /* Rigs put the head joint anywhere from the collar to the ears. */
  FtVec3 up = ft_vec3_normalize(bone_before(self, head));
  FtVec3 tip = ft_vec3_normalize(bone_end(self, head));
  FtVec3 above_shoulders = ft_vec3_sub(self->world[head].position,
                                       ft_ball_get_centre(ball_at(self, base), self->world, 1));
  double chin =
      CLAMP(165 * self->mm - ft_vec3_length(above_shoulders), -30 * self->mm, 160 * self->mm);

  if (ft_vec3_length(up) == 0 || ft_vec3_dot(up, tip) > 0.8)
    up = tip;

  /* Some rigs turn the head's axes a quarter turn from the neck's, and their tip with them. */
  FtVec3 along_neck = ft_vec3_normalize(
      ft_quat_rotate(ft_quat_invert(self->world[head].rotation), above_shoulders));

  if (head != chest && ft_vec3_dot(up, along_neck) < 0.35)
    up = ft_vec3_snap(along_neck, 0);

  int jaw = add_ball(self, head, ft_vec3_scale(up, chin), 70 * self->mm);
  int crown = add_ball(self, head, ft_vec3_scale(up, chin + 62 * self->mm), 88 * self->mm);

  join(self, base, add_ball(self, head, ft_vec3_scale(up, chin), 40 * self->mm), FT_CENTRE);
  get_newest(self)->joint =
      roles->joints[FT_BONE_NECK] != FT_NO_JOINT ? roles->joints[FT_BONE_NECK] : head;
  join(self, jaw, crown, FT_CENTRE);
}

void
ft_shape_add_person(FtShapeBuilder *self)
{
  add_leg(self, FT_LEFT);
  add_leg(self, FT_RIGHT);
  if (ft_roles_get_arm_fork(self->roles, self->skeleton) == FT_NO_JOINT)
    return;
  add_arm(self, FT_LEFT);
  add_arm(self, FT_RIGHT);
  add_trunk(self);
  add_head(self);
}
