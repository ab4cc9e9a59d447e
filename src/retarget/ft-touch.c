#include "ft-touch.h"

#include "ft-spline.h"

/* In arms. Hands this near each other meet, and from this far apart they are left alone. */
#define MEETING 0.2
#define APART 0.38
#define WRIST_TO_PALM 0.16
#define MOST_RAISED 0.3
/* In radians. A straighter elbow has no sure way to bend, and would snap from one to another. */
#define STRAIGHT_ELBOW 0.3
#define BENT_ELBOW 0.8

static double
get_arm_length(const FtPosedRig *rig)
{
  return ft_limb_get_length(ft_roles_get_arm(rig->roles, FT_LEFT), rig->pose);
}

/* A direction of the T-pose, as a joint has carried it. */
static FtVec3
carry(const FtPosedRig *rig, int joint, FtVec3 direction)
{
  return ft_quat_rotate(
      ft_quat_multiply(rig->pose[joint].rotation, ft_quat_invert(rig->calibration->t_pose[joint])),
      direction);
}

static FtVec3
get_outwards(FtSide side)
{
  return ft_vec3(side == FT_LEFT ? 1 : -1, 0, 0);
}

/* From the right hand to the left, this far out from each wrist. Both are in arms. */
static FtVec3
get_gap(const FtPosedRig *rig, double reach)
{
  FtVec3 hands[2];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int wrist = ft_roles_get(rig->roles, FT_BONE_HAND, side);

    hands[side] =
        ft_vec3_add_scaled(ft_vec3_scale(rig->pose[wrist].position, 1 / get_arm_length(rig)),
                           carry(rig, wrist, get_outwards(side)), reach);
  }
  return ft_vec3_sub(hands[FT_LEFT], hands[FT_RIGHT]);
}

/* The hand keeps its turn. */
static void
move_hand(const FtPosedRig *rig, FtSide side, FtVec3 move, const FtSkeleton *skeleton, double *row)
{
  FtLimb arm = ft_roles_get_arm(rig->roles, side);
  FtIkLimb posed = {rig->pose[arm.upper], rig->pose[arm.middle], rig->pose[arm.end],
                    carry(rig, arm.upper, ft_vec3_cross(get_outwards(side), ft_vec3(0, 0, 1)))};
  FtVec3 reach = ft_vec3_sub(ft_vec3_add(posed.end.position, move), posed.upper.position);
  FtVec3 goal = ft_vec3_add_scaled(posed.upper.position, ft_vec3_normalize(reach),
                                   ft_ik_soften(&posed, ft_vec3_length(reach)));

  ft_ik_reach(skeleton, arm, &posed, (FtTransform){goal, posed.end.rotation}, row);
}

gboolean
ft_touch_hands(const FtPosedRig *source, const FtPosedRig *target, FtQuat turn,
               const FtSkeleton *skeleton, double *row)
{
  if (!ft_roles_have_arms(source->roles) || !ft_roles_have_arms(target->roles) ||
      !(get_arm_length(source) * get_arm_length(target) > 0))
    return FALSE;

  double apart =
      fmin(ft_vec3_length(get_gap(source, 0)), ft_vec3_length(get_gap(source, WRIST_TO_PALM)));
  double share = ft_ramp(apart, APART, MEETING);
  /* The hands keep their turn, so palms meet where wrists are as far apart as the source's. */
  FtVec3 miss = ft_vec3_sub(ft_quat_rotate(turn, get_gap(source, 0)), get_gap(target, 0));

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && share > 0; side++)
    move_hand(target, side,
              ft_vec3_scale(miss, get_outwards(side).x * share * get_arm_length(target) / 2),
              skeleton, row);
  return share > 0;
}

/* 0 if that part of the skin is clear of the floor. */
static double
measure_depth(const FtStage *stage, const FtGauge *gauges, FtZone zone, double floor)
{
  return floor -
         ft_cover_search(stage->cover, gauges, (FtZones){zone, zone}, stage->cover->slack, floor);
}

gboolean
ft_touch_toes(const FtStage *stage, const FtFoot feet[2], const FtTransform *pose,
              const FtGauge *gauges, double floor, double *row)
{
  gboolean bends = FALSE;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtFoot *foot = &feet[side];
    FtLimb limb = ft_roles_get_leg(stage->rig->roles, side);
    double depth = measure_depth(stage, gauges, ft_zone_of_toes(side), floor);

    if (foot->cover == NULL || !foot->has_toes || depth <= 0)
      continue;

    FtLeg leg = ft_leg_from_pose(limb, pose);
    FtVec3 across = ft_quat_rotate(leg.ankle.rotation, foot->across);
    double lift = ft_toe_find_lift(
        ft_quat_rotate(leg.toes.rotation, foot->offsets[FT_SOLE_TOE_END]), across, depth);

    ft_ik_turn(stage->rig->skeleton, row, limb.toe, leg.toes.rotation,
               ft_quat_from_axis_angle(across, -lift));
    bends = TRUE;
  }
  return bends;
}

/* A straight arm only swings, and so props the body up if it points at the floor. */
static FtVec3
plan_raise(const FtPosedRig *rig, FtSide side, double height)
{
  FtLimb arm = ft_roles_get_arm(rig->roles, side);
  FtVec3 upper = ft_vec3_sub(rig->pose[arm.middle].position, rig->pose[arm.upper].position);
  FtVec3 lower = ft_vec3_sub(rig->pose[arm.end].position, rig->pose[arm.middle].position);
  FtVec3 whole = ft_vec3_add(upper, lower), raise = ft_vec3(0, height, 0);
  FtVec3 swung = ft_vec3_scale(ft_vec3_normalize(ft_vec3_add(whole, raise)), ft_vec3_length(whole));
  double bend = atan2(ft_vec3_length(ft_vec3_cross(upper, lower)), ft_vec3_dot(upper, lower));

  return ft_vec3_lerp(ft_vec3_sub(swung, whole), raise, ft_ramp(bend, STRAIGHT_ELBOW, BENT_ELBOW));
}

gboolean
ft_touch_palms(const FtStage *stage, const FtPosedRig *target, const FtGauge *gauges, double floor,
               double *row)
{
  gboolean bends = FALSE;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && ft_roles_have_arms(target->roles); side++) {
    double depth = measure_depth(stage, gauges, ft_zone_of_hand(side), floor);

    if (depth > 0)
      move_hand(target, side,
                plan_raise(target, side, fmin(depth, MOST_RAISED * get_arm_length(target))),
                stage->rig->skeleton, row);
    bends |= depth > 0;
  }
  return bends;
}
