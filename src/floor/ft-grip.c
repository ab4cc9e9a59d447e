#include "ft-grip.h"

#include "ft-memory.h"
#include "ft-spline.h"

/* Lengths are in leg lengths, and speeds in leg lengths a second. */
#define SPEED_SECONDS (1.0 / 60) /* Either side of a step. */
#define N_SAMPLES 9

/* How far a contact's end may be from the truth: inside it, and outside. */
#define LATE_SECONDS 0.14
#define EARLY_SECONDS 0.07
/* A foot has landed or left when it strays this much from its usual pace or height. */
#define STRAY_SPEED 0.5
#define STRAY_SHARE 0.3 /* Of the hips' speed, on top of that. */
#define STRAY_HEIGHT 0.05
#define OUTSIDE_STRICTNESS 2 /* Beyond its contact, it may stray only half as much. */

#define RAISED_BALL 0.03
#define SWINGING_BALL 2.5 /* Times as fast as the heel. */
#define PIVOT_SECONDS 0.1
#define STILL_SPEED 0.02
#define KNEELING_HEIGHT 0.15

/* What a foot rolls over, in that order. */
typedef enum { HEEL, BALL, TIP, N_PIVOTS } Pivot;

/* Over the ground or the belt. The height is the gap to the ground. */
typedef struct {
  FtVec3 at[N_PIVOTS];
} Place;

typedef struct {
  const FtAnalysis *analysis;
  const FtLegs *legs;
  FtSide side;
  FtGrip *grips;
  Place *places;
  /* Of the contact at hand. */
  FtVec3 usual_pace;
  double lowest_ball;
} Study;

static Place
find_place(const Study *self, int k)
{
  const FtGround *ground = self->analysis->ground;
  const FtFoot *foot = &self->legs->feet[self->side];
  const FtLeg *leg = &self->legs->frames[self->side][k];
  const FtSolePoint points[] = {FT_SOLE_HEEL, FT_SOLE_BALL, FT_SOLE_TOE_END};
  FtVec3 belt = ft_analysis_get_belt(self->analysis, k);
  FtVec3 ball = ft_foot_locate(foot, leg, FT_SOLE_BALL);
  double floor = ft_ground_get_height(ground, ball);
  Place place;

  for (Pivot pivot = HEEL; pivot < N_PIVOTS; pivot++) {
    FtVec3 centre = ft_foot_locate(foot, leg, points[pivot]);

    place.at[pivot] = ft_vec3_sub(pivot == BALL ? ft_foot_get_pivot(foot, leg) : centre, belt);
    /* Only the ball is sure to be over the stair that the foot is on. */
    place.at[pivot].y = centre.y - foot->radii[points[pivot]] - floor -
                        ft_vec3_dot(ground->slope, ft_vec3_sub(centre, ball));
  }
  return place;
}

/* Halfway through the step that ends in frame k. */
static double
get_height(const Study *self, Pivot pivot, int k)
{
  return (self->places[k].at[pivot].y + self->places[k - 1].at[pivot].y) / (2 * self->legs->length);
}

/* Toes that go lower than the ball ever does will be bent. */
static double
get_sole_height(const Study *self, int k)
{
  return MIN(MIN(get_height(self, HEEL, k), get_height(self, BALL, k)),
             MAX(get_height(self, TIP, k), self->lowest_ball));
}

static FtVec3
get_pace(const Study *self, Pivot pivot, int k, double seconds)
{
  int reach = (int)(seconds * self->legs->rate);
  int from = MAX(k - 1 - reach, 0);
  int to = MIN(k + reach, self->legs->n_frames - 1);

  return ft_vec3_scale(
      ft_vec3_level(ft_vec3_sub(self->places[to].at[pivot], self->places[from].at[pivot])),
      self->legs->rate / (MAX(to - from, 1) * self->legs->length));
}

static double
get_stray_speed(const Study *self, Pivot pivot, int k, double seconds)
{
  return ft_vec3_distance(get_pace(self, pivot, k, seconds), self->usual_pace);
}

/* Takes the step in the middle of a contact that is most like the others for its usual one. */
static void
learn_contact(Study *self, FtRun steps)
{
  FtVec3 paces[N_SAMPLES];
  double least = INFINITY;

  for (int i = 0; i < N_SAMPLES; i++) {
    int k = steps.first + (int)((steps.last - steps.first + 1) * (i + 2.5) / (N_SAMPLES + 4));
    Pivot lower = get_height(self, HEEL, k) < get_height(self, BALL, k) ? HEEL : BALL;

    paces[i] = get_pace(self, lower, k, SPEED_SECONDS);
  }
  for (int i = 0; i < N_SAMPLES; i++) {
    double sum = 0;

    for (int j = 0; j < N_SAMPLES; j++)
      sum += ft_vec3_distance(paces[i], paces[j]);
    if (sum < least) {
      least = sum;
      self->usual_pace = paces[i];
    }
  }
  self->lowest_ball = INFINITY;
  for (int k = steps.first; k <= steps.last; k++)
    self->lowest_ball = MIN(self->lowest_ball, get_height(self, BALL, k));
}

/* A foot turns about its ball, unless that is up, or swings about a heel that is down. The slope of
 * the sole is a guess, so a ball is up only if it also comes lower than this. */
static void
share_weight(const Study *self, int k, double shares[N_PIVOTS])
{
  double ball = get_height(self, BALL, k);
  double lift = ball - self->lowest_ball;
  double over_heel = ball - get_height(self, HEEL, k);
  double over_tip = ball - get_height(self, TIP, k);
  double swings = ft_ramp(over_heel, -2 * RAISED_BALL, -RAISED_BALL);

  if (swings > 0)
    swings *= ft_ramp(get_stray_speed(self, BALL, k, PIVOT_SECONDS) /
                          (get_stray_speed(self, HEEL, k, PIVOT_SECONDS) + STILL_SPEED),
                      SWINGING_BALL, 1.5 * SWINGING_BALL);
  shares[HEEL] = MAX(swings, ft_ramp(MIN(over_heel, lift), RAISED_BALL / 2, 1.5 * RAISED_BALL));
  shares[TIP] =
      (1 - shares[HEEL]) * ft_ramp(MIN(over_tip, lift), RAISED_BALL / 2, 1.5 * RAISED_BALL);
  shares[BALL] = 1 - shares[HEEL] - shares[TIP];
}

/* 0 for a step at the usual pace of its contact, and 1 for one that is leaving it. */
static double
get_haste(const Study *self, int k, const double shares[N_PIVOTS])
{
  const FtLeg *legs = self->legs->frames[self->side];
  FtVec3 travel =
      ft_vec3_sub(ft_vec3_level(ft_vec3_sub(legs[k].hip.position, legs[k - 1].hip.position)),
                  ft_vec3_sub(ft_analysis_get_belt(self->analysis, k),
                              ft_analysis_get_belt(self->analysis, k - 1)));
  double speed = 0;

  for (Pivot pivot = HEEL; pivot < N_PIVOTS; pivot++)
    speed += shares[pivot] * get_stray_speed(self, pivot, k, SPEED_SECONDS);
  return speed / (STRAY_SPEED +
                  STRAY_SHARE * ft_vec3_length(travel) * self->legs->rate / self->legs->length);
}

/* To move the foot of a leg that lies on the floor would push its knee through. */
static double
get_freedom(const Study *self, int k)
{
  const FtLeg *leg = &self->legs->frames[self->side][k];
  double floor = ft_foot_locate(&self->legs->feet[self->side], leg, FT_SOLE_BALL).y -
                 self->places[k].at[BALL].y + self->analysis->footing[k];

  return ft_ramp((leg->knee.position.y - floor) / self->legs->length, KNEELING_HEIGHT / 2,
                 KNEELING_HEIGHT);
}

static FtVec3
get_slip(const Study *self, int k, const double shares[N_PIVOTS])
{
  FtVec3 slip = ft_vec3(0, 0, 0);

  for (Pivot pivot = HEEL; pivot < N_PIVOTS; pivot++)
    slip = ft_vec3_add_scaled(
        slip, ft_vec3_sub(self->places[k].at[pivot], self->places[k - 1].at[pivot]), shares[pivot]);
  return ft_vec3_level(slip);
}

/* Goes from the middle of a contact past one `end`, and lets go for good once the foot strays. */
static void
grip_towards(Study *self, int middle, int end, int way)
{
  double late = MIN(LATE_SECONDS * self->legs->rate, abs(end - middle) * 2 / 3.0);
  double early = EARLY_SECONDS * self->legs->rate;
  double hold = 1;
  double height = 0;

  for (int k = middle; k >= 1 && k < self->legs->n_frames && hold > 0; k += way) {
    int beyond = (k - end) * way;
    double shares[N_PIVOTS];

    share_weight(self, k, shares);
    if (beyond > -late && k != middle) {
      /* A low foot that hurries may just be sliding, so that counts only nearer the end. */
      double haste = beyond > -late / 2 ? get_haste(self, k, shares) : 0;
      double rise = (get_sole_height(self, k) - height) / STRAY_HEIGHT;
      double stray = MAX(haste, rise) * (beyond > 0 ? OUTSIDE_STRICTNESS : 1);

      hold = fmin(hold, ft_ramp(stray, 1.5, 0.5) * ft_ramp(beyond, early + 1, early));
    } else {
      height = get_sole_height(self, k);
    }

    FtGrip grip = {get_slip(self, k, shares), hold * get_freedom(self, k)};

    if (grip.hold > self->grips[k].hold)
      self->grips[k] = grip;
  }
}

FtGrip *
ft_grips_find(const FtAnalysis *analysis, const FtLegs *legs, FtSide side)
{
  g_autofree Place *places = ft_new_long(Place, legs->n_frames);
  Study self = {analysis, legs, side, ft_new_long(FtGrip, legs->n_frames), places};

  for (int k = 0; k < legs->n_frames; k++)
    places[k] = find_place(&self, k);
  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];
    FtRun steps = {print->first + 1 - analysis->first_frame, print->last - analysis->first_frame};

    if (print->side != side || steps.first > steps.last)
      continue;
    learn_contact(&self, steps);
    grip_towards(&self, (steps.first + steps.last) / 2, steps.first, -1);
    grip_towards(&self, (steps.first + steps.last) / 2, steps.last, 1);
  }
  if (legs->n_frames > 1)
    self.grips[0].hold = self.grips[1].hold;
  return self.grips;
}
