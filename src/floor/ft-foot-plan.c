#include "ft-foot-plan.h"

#include "ft-foothold.h"
#include "ft-memory.h"
#include "ft-parallel.h"
#include "ft-reach.h"
#include "ft-spline.h"
#include "ft-step-lift.h"

#define GRAIN 4096

/* Lengths are in leg lengths. */
#define EASE_SECONDS 0.06
#define FIRMEST_WEIGHT 1e7
/* A foot is held exactly up to the first distance from where the clip has it. */
#define EXACT_HOLD 0.22
#define MAX_HOLD 0.35
#define FREE_KNEE_HEIGHT 0.35
#define FREE_SPAN 0.7

#define FOLLOW_WEIGHT 12
#define DIP_SECONDS 0.12
#define EXACT_DIP 0.035
#define MAX_DIP 0.06

typedef struct {
  const FtAnalysis *analysis;
  const FtLegs *legs;
  FtGrip *const *grips;
  FtFoothold *foothold; /* NULL if the feet stand on nothing. */
  gboolean lifts_steps;
  FtVec3 *moves[2];
  double *dips;
  FtFootPlan *plan;
} Planner;

/* A knee moves as far as its foot, and further in a folded leg. So that leaves less room for a
 * hold, and so does a knee that nears the ground. */
static double
get_room(const Planner *self, FtSide side, int k)
{
  const FtLeg *leg = &self->legs->frames[side][k];
  double height = leg->knee.position.y - self->analysis->base[k] - self->analysis->footing[k];
  double span =
      ft_vec3_distance(leg->hip.position, leg->ankle.position) / (FREE_SPAN * self->legs->length);

  return CLAMP(MIN(height / (FREE_KNEE_HEIGHT * self->legs->length), span * span * span), 0.05, 1);
}

static FtVec3 *
undo_slips(const Planner *self, FtSide side)
{
  const FtLegs *legs = self->legs;
  g_autofree FtWish *wishes = ft_new_long(FtWish, legs->n_frames);

  for (int k = 0; k < legs->n_frames; k++) {
    const FtGrip *grip = &self->grips[side][k];
    double odds = grip->hold / (1 - grip->hold + 1 / sqrt(FIRMEST_WEIGHT));

    wishes[k] = (FtWish){ft_vec3_scale(grip->slip, -1), odds * odds + odds};
  }

  FtVec3 *moves = ft_spline_fit(wishes, legs->n_frames, FT_WISH_STEPS, EASE_SECONDS * legs->rate);

  for (int k = 0; k < legs->n_frames; k++) {
    double distance = ft_vec3_length(moves[k]) / legs->length;
    double room = get_room(self, side, k);

    if (distance > room * EXACT_HOLD)
      moves[k] = ft_vec3_scale(
          moves[k], ft_level_off(distance, room * EXACT_HOLD, room * MAX_HOLD) / distance);
    moves[k].y = ft_vec3_dot(self->analysis->ground->slope, moves[k]);
  }
  return moves;
}

static void
plan_moves(int side, int end, gpointer data)
{
  Planner *self = data;

  self->moves[side] = undo_slips(self, side);
  if (self->foothold != NULL)
    ft_foothold_meet(self->foothold, side, self->moves[side]);
}

/* A straight leg takes a great turn of its knee to shorten at all, so the hips rise with the feet
 * that they stand over. */
static void
follow_feet(const Planner *self, double *lifts)
{
  const FtLegs *legs = self->legs;
  g_autofree FtWish *wishes = ft_new_long(FtWish, legs->n_frames);

  for (int k = 0; k < legs->n_frames; k++) {
    double sum = 0;

    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      FtVec3 move = self->moves[side][k];
      double weight = FOLLOW_WEIGHT * self->grips[side][k].hold *
                      ft_reach_get_stance(&legs->frames[side][k], legs->length);

      sum += weight * (move.y - ft_vec3_dot(self->analysis->ground->slope, move));
      wishes[k].weight += weight;
    }
    wishes[k].target.y = sum / MAX(wishes[k].weight, DBL_MIN);
  }

  g_autofree FtVec3 *curve =
      ft_spline_fit(wishes, legs->n_frames, FT_WISH_VALUES, DIP_SECONDS * legs->rate);

  for (int k = 0; k < legs->n_frames; k++)
    lifts[k] = curve[k].y;
}

/* A longer stride has a deeper dip, as a real one does. */
static void
find_dips(int first, int end, gpointer data)
{
  const Planner *self = data;
  const FtLegs *legs = self->legs;

  for (int k = first; k < end; k++) {
    double most = 0;

    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      double hold = self->grips[side][k].hold;
      FtVec3 move = ft_vec3_sub(self->moves[side][k], ft_vec3(0, self->plan->hip_lifts[k], 0));
      double dip = hold > 0 ? hold * ft_reach_find_dip(legs, side, k, move) : 0;

      most = MAX(most, dip);
    }
    self->dips[k] = ft_level_off(most, EXACT_DIP * legs->length, MAX_DIP * legs->length);
  }
}

static void
plan_hips(Planner *self)
{
  const FtLegs *legs = self->legs;

  self->dips = g_new(double, legs->n_frames);
  follow_feet(self, self->plan->hip_lifts);
  ft_parallel_for(legs->n_frames, GRAIN, find_dips, self, NULL);
  ft_spline_cover(self->dips, legs->n_frames, DIP_SECONDS * legs->rate);
  for (int k = 0; k < legs->n_frames; k++)
    self->plan->hip_lifts[k] -= self->dips[k];
  g_clear_pointer(&self->dips, g_free);
}

static void
plan_foot(int side, int end, gpointer data)
{
  const Planner *self = data;
  const FtLegs *legs = self->legs;
  FtFootPlan *plan = self->plan;
  FtStepLift lift = {self->analysis,        legs, self->foothold, self->grips[side],
                     self->grips[1 - side], side};

  if (self->lifts_steps)
    ft_step_lift_raise(&lift, self->moves[side]);
  ft_reach_for(legs, side, self->moves[side], plan->hip_lifts, plan->ankles[side]);
  if (self->lifts_steps)
    ft_step_lift_finish(&lift, plan->hip_lifts, plan->ankles[side]);
  if (self->foothold != NULL)
    ft_foothold_lift_toes(self->foothold, side, plan->ankles[side], plan->toe_lifts[side]);
}

FtFootPlan *
ft_foot_plan_new_empty(int n_frames)
{
  FtFootPlan *plan = g_new0(FtFootPlan, 1);

  plan->hip_lifts = g_new0(double, n_frames);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    plan->ankles[side] = ft_new_long(FtTransform, n_frames);
    plan->toe_lifts[side] = g_new0(double, n_frames);
  }
  return plan;
}

FtFootPlan *
ft_foot_plan_new(const FtAnalysis *analysis, const FtLegs *legs, FtGrip *const grips[2],
                 FtFootAims aims)
{
  FtFootPlan *plan = ft_foot_plan_new_empty(legs->n_frames);
  /* Treads are found from the feet, so they have nothing to tell the feet. */
  g_autoptr(FtFoothold) foothold =
      aims.stand_on != FT_STAND_ON_NOTHING && analysis->ground->n_treads == 0
          ? ft_foothold_new(analysis, legs, grips, aims.stand_on == FT_STAND_ON_GROUND)
          : NULL;
  Planner self = {analysis,    legs, grips, foothold, foothold != NULL && aims.lifts_steps,
                  .plan = plan};

  ft_parallel_for(2, 1, plan_moves, &self, NULL);
  if (aims.moves_hips)
    plan_hips(&self);
  ft_parallel_for(2, 1, plan_foot, &self, NULL);

  g_free(self.moves[FT_LEFT]);
  g_free(self.moves[FT_RIGHT]);
  return plan;
}

void
ft_foot_plan_free(FtFootPlan *self)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    g_free(self->ankles[side]);
    g_free(self->toe_lifts[side]);
  }
  g_free(self->hip_lifts);
  g_free(self);
}
