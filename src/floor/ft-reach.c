#include "ft-reach.h"

#include "ft-curve.h"
#include "ft-spline.h"

/* Lengths are in leg lengths. */
#define MAX_HEEL_LIFT (25 * FT_RADIANS_PER_DEGREE)
/* A foot may rise by so much before it slides, and by a part of that before the hips dip. */
#define MAX_HOVER 0.01
#define FREE_HOVER 0.002
#define KNEE_SECONDS 0.03
#define NEGLIGIBLE_BEND 1e-9

double
ft_reach_get_stance(const FtLeg *leg, double length)
{
  return ft_ramp((leg->hip.position.y - leg->ankle.position.y) / length, 0.55, 0.75);
}

/* A leg that trails too far rises on its toe, as a real one does. */
static FtTransform
lift_heel(FtTransform ankle, FtVec3 toe, FtVec3 hip, double reach)
{
  FtVec3 leg = ft_vec3_sub(hip, ankle.position);
  double excess = ft_vec3_length(leg) - reach;

  if (excess <= 0)
    return ankle;

  FtVec3 foot = ft_vec3_sub(ankle.position, toe);
  FtVec3 axis = ft_vec3_normalize(ft_vec3_cross(foot, ft_vec3(0, 1, 0)));
  FtVec3 way = ft_vec3_normalize(leg);
  double trails = ft_ramp(ft_vec3_cross(axis, way).y, 0, -0.25);
  /* The length that the leg is spared by each radian, damped where that is next to none. */
  double gain = ft_vec3_dot(ft_vec3_cross(axis, foot), way);
  double damping = 0.1 * ft_vec3_dot(foot, foot);

  if (gain <= 0)
    return ankle;

  double angle = trails * excess * gain / (gain * gain + damping);
  FtQuat roll = ft_quat_from_axis_angle(axis, ft_level_off(angle, 0, MAX_HEEL_LIFT));

  return (FtTransform){ft_vec3_add(toe, ft_quat_rotate(roll, foot)),
                       ft_quat_multiply(roll, ankle.rotation)};
}

static FtTransform
move_ankle(const FtFoot *foot, const FtLeg *leg, FtVec3 move, FtVec3 hip, double reach)
{
  return lift_heel((FtTransform){ft_vec3_add(leg->ankle.position, move), leg->ankle.rotation},
                   ft_vec3_add(ft_foot_get_pivot(foot, leg), move), hip, reach);
}

double
ft_reach_find_dip(const FtLegs *legs, FtSide side, int k, FtVec3 move)
{
  const FtLeg *leg = &legs->frames[side][k];
  FtIkLimb limb = ft_leg_get_limb(leg, &legs->feet[side]);
  double reach = ft_ik_get_easy_reach(&limb) + FREE_HOVER * legs->length;
  FtVec3 span =
      ft_vec3_sub(leg->hip.position,
                  move_ankle(&legs->feet[side], leg, move, leg->hip.position, reach).position);
  double height = sqrt(MAX(reach * reach - span.x * span.x - span.z * span.z, 0));

  return MAX(span.y - height, 0) * ft_reach_get_stance(leg, legs->length);
}

/* The least share of `back` that brings the end of `span` within `reach`, or nearest to it. */
static double
find_retreat(FtVec3 span, FtVec3 back, double reach)
{
  double square = ft_vec3_dot(back, back);
  double along = -ft_vec3_dot(span, back);
  double room = along * along - square * (ft_vec3_dot(span, span) - reach * reach);

  return square > 0 ? CLAMP((along - sqrt(MAX(room, 0))) / square, 0, 1) : 0;
}

static FtTransform
place_ankle(const FtLegs *legs, FtSide side, int k, FtVec3 move, FtVec3 hip)
{
  const FtLeg *leg = &legs->frames[side][k];
  FtIkLimb limb = ft_leg_get_limb(leg, &legs->feet[side]);

  double reach = ft_ik_soften(&limb, ft_vec3_distance(hip, ft_vec3_add(leg->ankle.position, move)));
  FtTransform ankle = move_ankle(&legs->feet[side], leg, move, hip, reach);
  FtVec3 span = ft_vec3_sub(ankle.position, hip);
  double excess = ft_vec3_length(span) - reach;

  if (excess <= 0)
    return ankle;

  FtVec3 back = ft_vec3(-move.x, 0, -move.z);
  double hover = ft_level_off(excess, MAX_HOVER / 2 * legs->length, MAX_HOVER * legs->length);

  span = ft_vec3_add_scaled(span, back, find_retreat(span, back, reach + hover));
  ankle.position = ft_vec3_add_scaled(hip, ft_vec3_normalize(span), reach);
  return ankle;
}

static double
get_full_length(const FtLeg *leg)
{
  return ft_vec3_distance(leg->hip.position, leg->knee.position) +
         ft_vec3_distance(leg->knee.position, leg->ankle.position);
}

/* The knee's bend grows with the root of the length that a leg has to spare, so that stands for it.
 */
static double
get_bend(const FtLeg *leg, FtVec3 ankle, FtVec3 hip)
{
  double spare = get_full_length(leg) - ft_vec3_distance(ankle, hip);

  return sqrt(MAX(spare, 0));
}

static double
get_length(const FtLeg *leg, double change)
{
  double before = get_bend(leg, leg->ankle.position, leg->hip.position);
  double after = MAX(before + change, before / 2);

  return MAX(get_full_length(leg) - after * after, 0);
}

/* Gives a leg another length. Under the hip it is the foot's height that changes, not its place. */
static FtVec3
resize_span(FtVec3 span, double length, double stance)
{
  FtVec3 way = ft_vec3_lerp(ft_vec3_normalize(span), ft_vec3(0, -1, 0), stance);
  double gain = ft_vec3_dot(way, ft_vec3_normalize(span));
  FtVec3 near = ft_vec3_add_scaled(span, way, (length - ft_vec3_length(span)) / MAX(gain, 0.5));

  return ft_vec3_scale(ft_vec3_normalize(near), length);
}

static FtVec3
get_hip(const FtLeg *leg, double lift)
{
  return ft_vec3_add(leg->hip.position, ft_vec3(0, lift, 0));
}

/* Near straight, a knee turns by degrees for each millimetre. So it is the knee's change that is
 * smoothed, and the foot takes up the little that this leaves over. */
void
ft_reach_for(const FtLegs *legs, FtSide side, const FtVec3 *moves, const double *hip_lifts,
             FtTransform *ankles)
{

  g_autofree double *changes = g_new0(double, legs->n_frames);

  for (int k = 0; k < legs->n_frames; k++) {
    const FtLeg *leg = &legs->frames[side][k];
    FtVec3 hip = get_hip(leg, hip_lifts[k]);

    ankles[k] = leg->ankle;
    if (hip_lifts[k] == 0 && ft_vec3_dot(moves[k], moves[k]) == 0)
      continue;
    ankles[k] = place_ankle(legs, side, k, moves[k], hip);
    changes[k] = get_bend(leg, ankles[k].position, hip) -
                 get_bend(leg, leg->ankle.position, leg->hip.position);
  }
  ft_curve_smooth(changes, legs->n_frames, KNEE_SECONDS * legs->rate, FALSE);
  for (int k = 0; k < legs->n_frames; k++) {
    const FtLeg *leg = &legs->frames[side][k];
    FtVec3 hip = get_hip(leg, hip_lifts[k]);

    if (fabs(changes[k]) > NEGLIGIBLE_BEND)
      ankles[k].position = ft_vec3_add(hip, resize_span(ft_vec3_sub(ankles[k].position, hip),
                                                        get_length(leg, changes[k]),
                                                        ft_reach_get_stance(leg, legs->length)));
  }
}
