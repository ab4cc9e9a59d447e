#include "ft-foothold.h"

#include "ft-memory.h"
#include "ft-spline.h"

/* Lengths are in leg lengths. */
#define SLACK 0.003
/* A foot that is this far from the ground stands on something else, or is beside a stair. */
#define MAX_HOVER 0.08
#define MAX_DEPTH 0.16
/* How far a bone may hold the sole off the ground: less than what is said to float. */
#define MAX_PROP 0.015

#define PLANTED_WEIGHT 12
#define EASE_SECONDS 0.06
#define LANDING_SECONDS 0.12
#define SCUFF_SECONDS 0.06
#define TOE_SECONDS 0.04

struct FtFoothold {
  const FtGround *ground;
  const FtLegs *legs;
  FtGrip *const *grips;
  double levels[]; /* Of what the feet stand on, above the ground. */
};

/* From that up to each point of a sole. */
typedef struct {
  double at[FT_N_SOLE_POINTS];
} Gaps;

static gboolean
is_held(const FtFoothold *self, int k)
{
  return MAX(self->grips[FT_LEFT][k].hold, self->grips[FT_RIGHT][k].hold) > 0.5;
}

/* The footing is only the body's lowest point, so it is believed no higher than it was when a foot
 * was last down, or will be when one next is. */
static void
find_levels(FtFoothold *self, const double *footing)
{
  double known = INFINITY;

  for (int k = 0; k < self->legs->n_frames; k++)
    self->levels[k] = known = is_held(self, k) ? footing[k] : known;
  known = INFINITY;
  for (int k = self->legs->n_frames - 1; k >= 0; k--) {
    known = is_held(self, k) ? footing[k] : known;

    double level = MIN(self->levels[k], known);

    self->levels[k] = MIN(footing[k], isinf(level) ? 0 : level);
  }
}

FtFoothold *
ft_foothold_new(const FtAnalysis *analysis, const FtLegs *legs, FtGrip *const grips[2],
                gboolean is_grounded)
{
  FtFoothold *self = g_malloc0(sizeof *self + legs->n_frames * sizeof(double));

  *self = (FtFoothold){analysis->ground, legs, grips};
  if (!is_grounded)
    find_levels(self, analysis->footing);
  return self;
}

void
ft_foothold_free(FtFoothold *self)
{
  g_free(self);
}

double
ft_foothold_get_height(const FtFoothold *self, int k, FtVec3 point)
{
  return point.y - ft_ground_get_height(self->ground, point) - self->levels[k];
}

static Gaps
measure_gaps(const FtFoothold *self, FtSide side, const FtLeg *leg, int k)
{
  double floor = self->levels[k] + self->ground->height;
  double per_metre = 1 / self->legs->length;
  Gaps gaps;

  ft_foot_measure_heights(&self->legs->feet[side], side, leg,
                          ft_vec3_sub(ft_vec3(0, 1, 0), self->ground->slope), gaps.at);
  for (FtSolePoint point = 0; point < FT_N_SOLE_POINTS; point++)
    gaps.at[point] = (gaps.at[point] - floor) * per_metre;
  return gaps;
}

/* Toes may bear a foot, but never push it up: they bend instead. */
static double
measure_sole(const FtFoothold *self, FtSide side, int k, FtVec3 move)
{
  FtLeg leg = self->legs->frames[side][k];

  leg.ankle.position = ft_vec3_add(leg.ankle.position, move);
  leg.toes.position = ft_vec3_add(leg.toes.position, move);

  Gaps gaps = measure_gaps(self, side, &leg, k);
  double flesh = MIN(gaps.at[FT_SOLE_HEEL], gaps.at[FT_SOLE_BALL]);
  double rigid = CLAMP(gaps.at[FT_SOLE_BONE_END], flesh - MAX_PROP, flesh);
  double toes = MIN(gaps.at[FT_SOLE_TOE_END], gaps.at[FT_SOLE_TOE_FLESH]);

  return MIN(rigid, MAX(toes, 0));
}

/* As much of a gap as should be closed. A foot that is about to touch, or just did, does not hover.
 */
static double
get_fault(const FtFoothold *self, const double *gaps, int k)
{
  double gap = gaps[k];

  for (int i = -3; i <= 3 && gap > 0; i++) {
    int near = k + (int)(i * LANDING_SECONDS / 3 * self->legs->rate);

    gap = CLAMP(gaps[CLAMP(near, 0, self->legs->n_frames - 1)], 0, gap);
  }

  double most = gap > 0 ? MAX_HOVER : MAX_DEPTH;

  return gap * ft_ramp(fabs(gap), SLACK / 2, 2 * SLACK) * ft_ramp(fabs(gap), most, most / 2);
}

void
ft_foothold_meet(const FtFoothold *self, FtSide side, FtVec3 *moves)
{
  const FtLegs *legs = self->legs;
  g_autofree FtWish *wishes = ft_new_long(FtWish, legs->n_frames);
  g_autofree double *gaps = g_new(double, legs->n_frames);
  g_autofree double *depths = g_new(double, legs->n_frames);

  for (int k = 0; k < legs->n_frames; k++)
    gaps[k] = measure_sole(self, side, k, moves[k]);
  for (int k = 0; k < legs->n_frames; k++) {
    double hold = self->grips[side][k].hold;

    if (hold > 0)
      wishes[k] = (FtWish){ft_vec3(0, -get_fault(self, gaps, k), 0), PLANTED_WEIGHT * hold * hold};
  }

  g_autofree FtVec3 *lifts =
      ft_spline_fit(wishes, legs->n_frames, FT_WISH_VALUES, EASE_SECONDS * legs->rate);

  for (int k = 0; k < legs->n_frames; k++) {
    double depth = -gaps[k] - lifts[k].y - SLACK;

    depths[k] = MAX(depth, 0) * ft_ramp(depth, MAX_DEPTH, MAX_DEPTH / 2);
  }
  ft_spline_cover(depths, legs->n_frames, SCUFF_SECONDS * legs->rate);
  for (int k = 0; k < legs->n_frames; k++)
    moves[k].y += (lifts[k].y + depths[k]) * legs->length;
}

static double
lift_toes(const FtFoothold *self, FtSide side, int k, FtTransform ankle)
{
  const FtFoot *foot = &self->legs->feet[side];
  FtLeg leg = ft_leg_put_foot(&self->legs->frames[side][k], ankle);
  Gaps gaps = measure_gaps(self, side, &leg, k);
  double joint = MIN(gaps.at[FT_SOLE_BONE_END], 0);
  double most = 0;

  for (FtSolePoint point = FT_SOLE_TOE_END; point <= FT_SOLE_TOE_FLESH; point++) {
    /* They need be no higher than the joint that they hang from. */
    double depth = joint - gaps.at[point] - SLACK / 3;
    double lift = depth > 0
                      ? ft_toe_find_lift(ft_quat_rotate(leg.toes.rotation, foot->offsets[point]),
                                         ft_quat_rotate(ankle.rotation, foot->across),
                                         depth * self->legs->length)
                      : 0;

    most = fabs(lift) > fabs(most) ? lift : most;
  }
  return most * ft_ramp(-joint, MAX_DEPTH, MAX_DEPTH / 2);
}

void
ft_foothold_lift_toes(const FtFoothold *self, FtSide side, const FtTransform *ankles, double *lifts)
{
  const FtLegs *legs = self->legs;

  if (!legs->feet[side].has_toes)
    return;

  g_autofree double *curls = g_new(double, legs->n_frames);

  for (int k = 0; k < legs->n_frames; k++) {
    double lift = lift_toes(self, side, k, ankles[k]);

    lifts[k] = MAX(lift, 0);
    curls[k] = MAX(-lift, 0);
  }
  ft_spline_cover(lifts, legs->n_frames, TOE_SECONDS * legs->rate);
  ft_spline_cover(curls, legs->n_frames, TOE_SECONDS * legs->rate);
  for (int k = 0; k < legs->n_frames; k++)
    lifts[k] -= curls[k];
}
