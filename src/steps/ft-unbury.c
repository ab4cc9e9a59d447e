/* A body that sits or kneels is not raised for a foot below the floor. Its leg bends instead. */
#include "ft-foothold.h"
#include "ft-grounding.h"
#include "ft-leg-patch.h"
#include "ft-spline.h"

/* Lengths are in legs. */
#define SLACK 0.005
#define KNEELING_HEIGHT 0.2
#define SHORTEST_LEVER 0.25
#define EASE_SECONDS 0.12

/* Of its underside. Toes bend, and so do not count. */
static FtVec3
find_lowest(const FtFoot *foot, const FtLeg *leg)
{
  FtVec3 lowest = ft_vec3(0, INFINITY, 0);

  for (FtSolePoint point = FT_SOLE_HEEL; point <= FT_SOLE_BALL; point++) {
    FtVec3 at = ft_foot_locate(foot, leg, point);

    at.y -= foot->radii[point];
    lowest = at.y < lowest.y ? at : lowest;
  }
  return lowest;
}

/* A knee that is on the ground stays there, and the shin swings up about it. */
static FtLeg
raise_foot(const FtLegs *legs, FtSide side, const FtLeg *leg, double base, double height)
{
  FtVec3 up = ft_vec3(0, 1, 0);
  FtVec3 lever = ft_vec3_sub(find_lowest(&legs->feet[side], leg), leg->knee.position);
  double length = fmax(ft_vec3_length(lever), SHORTEST_LEVER * legs->length);
  double kneels =
      ft_ramp((leg->knee.position.y - base) / legs->length, 2 * KNEELING_HEIGHT, KNEELING_HEIGHT);
  double angle = asin(CLAMP((lever.y + kneels * height) / length, -1, 1)) - asin(lever.y / length);
  FtQuat swing = ft_quat_from_axis_angle(ft_vec3_normalize(ft_vec3_cross(lever, up)), angle);
  FtVec3 shin = ft_quat_rotate(swing, ft_vec3_sub(leg->ankle.position, leg->knee.position));
  FtVec3 ankle =
      ft_vec3_add_scaled(ft_vec3_add(leg->knee.position, shin), up, (1 - kneels) * height);

  return ft_leg_put_foot(leg, (FtTransform){ankle, ft_quat_multiply(swing, leg->ankle.rotation)});
}

static void
plan_foot(const FtAnalysis *analysis, const FtLegs *legs, FtSide side, FtTransform *ankles)
{
  g_autofree double *depths = g_new(double, legs->n_frames);
  const double *base = analysis->base;

  for (int k = 0; k < legs->n_frames; k++) {
    double depth = base[k] - find_lowest(&legs->feet[side], &legs->frames[side][k]).y;

    depths[k] = analysis->on_body[k] ? fmax(depth - SLACK * legs->length, 0) : 0;
  }
  ft_spline_cover(depths, legs->n_frames, EASE_SECONDS * legs->rate);
  if (analysis->is_cycle)
    depths[0] = depths[legs->n_frames - 1] = fmax(depths[0], depths[legs->n_frames - 1]);
  for (int k = 0; k < legs->n_frames; k++) {
    const FtFoot *foot = &legs->feet[side];
    FtLeg leg = legs->frames[side][k];
    double wanted = find_lowest(foot, &leg).y + depths[k];

    /* A swing may leave the other end of the foot lowest. */
    for (int pass = 0; pass < 3 && depths[k] > 0; pass++)
      leg = raise_foot(legs, side, &leg, base[k], wanted - find_lowest(foot, &leg).y);
    ankles[k] = leg.ankle;
  }
}

FtClip *
ft_unbury_feet(FtClip *grounded, const FtAnalysis *analysis, GCancellable *cancellable)
{
  g_autoptr(FtStage) stage = ft_stage_new(grounded, &analysis->stage->avatar);
  g_autoptr(FtLegs) legs = ft_legs_new(stage, cancellable);

  if (legs == NULL)
    return NULL;

  g_autoptr(FtFootPlan) plan = ft_foot_plan_new_empty(legs->n_frames);
  g_autoptr(FtFoothold) foothold = ft_foothold_new(analysis, legs, NULL, TRUE);
  g_autofree double *nearness = g_new(double, legs->n_frames);

  /* Toes are left as they are while the figure stands. */
  for (int k = 0; k < legs->n_frames; k++)
    nearness[k] = analysis->on_body[k];
  ft_curve_smooth(nearness, legs->n_frames, EASE_SECONDS * legs->rate, analysis->is_cycle);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    plan_foot(analysis, legs, side, plan->ankles[side]);
    ft_foothold_lift_toes(foothold, side, plan->ankles[side], plan->toe_lifts[side]);
    for (int k = 0; k < legs->n_frames; k++)
      plan->toe_lifts[side][k] *= nearness[k];
  }
  return ft_leg_patch_new(stage, legs, plan, cancellable);
}
