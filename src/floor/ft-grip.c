#include "ft-grip.h"

#include "ft-spline.h"

/* Lengths are in leg lengths, and speeds in leg lengths a second. */
#define SPEED_SECONDS (1.0 / 60) /* Either side of a step. */
#define N_SAMPLES 9

/* How far a contact's end may be from the truth: inside it, and outside. */
#define LATE_SECONDS 0.14
#define EARLY_SECONDS 0.07
/* A foot has landed or left when it strays this much from its usual pace or height. */
#define STRAY_SPEED 1.0
#define STRAY_SHARE 0.15 /* Of the hips' speed, on top of that. */
#define STRAY_HEIGHT 0.06
#define OUTSIDE_STRICTNESS 2 /* Beyond its contact, it may stray only half as much. */

#define RAISED_TOE 0.03  /* Above the heel. */
#define SWINGING_TOE 2.5 /* Times as fast as the heel. */
#define PIVOT_SECONDS 0.1
#define STILL_SPEED 0.02
#define KNEELING_HEIGHT 0.15

typedef struct {
  const FtAnalysis *analysis;
  const FtLegs *legs;
  FtSide side;
  FtGrip *grips;
  /* By frame, over the ground or the belt. The height is the gap to the ground. */
  FtVec3 *heels, *toes;
  FtVec3 usual_pace; /* Of the contact at hand. */

  double lowest_toe;
} Study;

static FtVec3
level(FtVec3 v)
{
  return ft_vec3(v.x, 0, v.z);
}

static double
get_height(const Study *self, FtVec3 point)
{
  return point.y - ft_ground_get_height(self->analysis->ground, point);
}

static void
follow_foot(Study *self)
{
  const FtFoot *foot = &self->legs->feet[self->side];

  for (int k = 0; k < self->legs->n_frames; k++) {
    const FtLeg *leg = &self->legs->frames[self->side][k];
    FtVec3 belt = ft_analysis_get_belt(self->analysis, k);
    FtVec3 heel = ft_foot_locate(foot, leg, FT_SOLE_HEEL);
    FtVec3 ball = ft_foot_locate(foot, leg, FT_SOLE_BALL);

    self->heels[k] = ft_vec3_sub(heel, belt);
    self->toes[k] = ft_vec3_sub(ft_foot_get_pivot(foot, leg), belt);
    self->toes[k].y = get_height(self, ball) - foot->radii[FT_SOLE_BALL];
    /* Of the two, only the ball is sure to be over the stair that the foot is on. */
    self->heels[k].y = self->toes[k].y + heel.y - ball.y + foot->radii[FT_SOLE_BALL] -
                       foot->radii[FT_SOLE_HEEL] -
                       ft_vec3_dot(self->analysis->ground->slope, ft_vec3_sub(heel, ball));
  }
}

/* In leg lengths a second, about the step that ends in frame k. */
static FtVec3
get_pace(const Study *self, const FtVec3 *path, int k, double seconds)
{
  int reach = (int)(seconds * self->legs->rate);
  int from = MAX(k - 1 - reach, 0);
  int to = MIN(k + reach, self->legs->n_frames - 1);

  return ft_vec3_scale(level(ft_vec3_sub(path[to], path[from])),
                       self->legs->rate / MAX(to - from, 1) / self->legs->length);
}

static double
get_stray_speed(const Study *self, const FtVec3 *path, int k, double seconds)
{
  return ft_vec3_distance(get_pace(self, path, k, seconds), self->usual_pace);
}

static double
get_sole_height(const Study *self, int k)
{
  return MIN(self->heels[k].y, self->toes[k].y) / self->legs->length;
}

/* Takes the step in the middle of a contact that is most like the others for its usual one. */
static void
learn_contact(Study *self, FtRun steps)
{
  FtVec3 paces[N_SAMPLES];

  int usual = 0;
  double least = INFINITY;

  for (int i = 0; i < N_SAMPLES; i++) {
    int k = steps.first + (int)((steps.last - steps.first + 1) * (i + 2.5) / (N_SAMPLES + 4));

    paces[i] = get_pace(self, self->heels[k].y < self->toes[k].y ? self->heels : self->toes, k,
                        SPEED_SECONDS);
  }
  for (int i = 0; i < N_SAMPLES; i++) {
    double sum = 0;

    for (int j = 0; j < N_SAMPLES; j++)
      sum += ft_vec3_distance(paces[i], paces[j]);
    if (sum < least) {
      least = sum;
      usual = i;
    }
  }
  self->lowest_toe = INFINITY;
  for (int k = steps.first; k <= steps.last; k++)
    self->lowest_toe = MIN(self->lowest_toe, self->toes[k].y);
  self->usual_pace = paces[usual];
}

/* A foot turns about its toe, unless that is up, or swings about a heel that is down. */
static double
get_heel_share(const Study *self, int k)
{
  double rise = (self->toes[k].y + self->toes[k - 1].y - self->heels[k].y - self->heels[k - 1].y) /
                2 / self->legs->length;

  if (rise < -2 * RAISED_TOE)
    return 0;

  double swing = get_stray_speed(self, self->toes, k, PIVOT_SECONDS) /
                 (get_stray_speed(self, self->heels, k, PIVOT_SECONDS) + STILL_SPEED);
  /* The slope of the sole is a guess, so a toe is up only if it also comes lower than this. */
  double lift = (self->toes[k].y - self->lowest_toe) / self->legs->length;
  double is_raised = ft_ramp(MIN(rise, lift), RAISED_TOE / 2, 1.5 * RAISED_TOE);
  double swings = ft_ramp(swing, SWINGING_TOE, 1.5 * SWINGING_TOE) *
                  ft_ramp(rise, -2 * RAISED_TOE, -RAISED_TOE);

  return MAX(is_raised, swings);
}

/* 0 for a step at the usual pace of its contact, and 1 for one that is leaving it. */
static double
get_haste(const Study *self, int k, double heel_share)
{
  const FtLeg *legs = self->legs->frames[self->side];
  FtVec3 travel = ft_vec3_sub(level(ft_vec3_sub(legs[k].hip.position, legs[k - 1].hip.position)),
                              ft_vec3_sub(ft_analysis_get_belt(self->analysis, k),
                                          ft_analysis_get_belt(self->analysis, k - 1)));
  double limit =
      STRAY_SPEED + STRAY_SHARE * ft_vec3_length(travel) * self->legs->rate / self->legs->length;

  return (heel_share * get_stray_speed(self, self->heels, k, SPEED_SECONDS) +
          (1 - heel_share) * get_stray_speed(self, self->toes, k, SPEED_SECONDS)) /
         limit;
}

/* To move the foot of a leg that lies on the floor would push its knee through. */
static double
get_freedom(const Study *self, int k)
{
  const FtLeg *leg = &self->legs->frames[self->side][k];
  double floor = ft_foot_locate(&self->legs->feet[self->side], leg, FT_SOLE_BALL).y -
                 self->toes[k].y + self->analysis->footing[k];

  return ft_ramp((leg->knee.position.y - floor) / self->legs->length, KNEELING_HEIGHT / 2,
                 KNEELING_HEIGHT);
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
    double share = get_heel_share(self, k);

    if (beyond > -late && k != middle) {
      /* A low foot that hurries may just be sliding, so that counts only nearer the end. */
      double haste = beyond > -late / 2 ? get_haste(self, k, share) : 0;
      double rise =
          ((get_sole_height(self, k) + get_sole_height(self, k - 1)) / 2 - height) / STRAY_HEIGHT;
      double stray = MAX(haste, rise) * (beyond > 0 ? OUTSIDE_STRICTNESS : 1);

      hold = fmin(hold, ft_ramp(stray, 1.5, 0.5) * ft_ramp(beyond, early + 1, 0));
    } else {
      height = get_sole_height(self, k);
    }

    FtGrip grip = {level(ft_vec3_lerp(ft_vec3_sub(self->toes[k], self->toes[k - 1]),
                                      ft_vec3_sub(self->heels[k], self->heels[k - 1]), share)),
                   hold * get_freedom(self, k)};

    if (grip.hold > self->grips[k].hold)
      self->grips[k] = grip;
  }
}

FtGrip *
ft_grips_find(const FtAnalysis *analysis, const FtLegs *legs, FtSide side)
{
  g_autofree FtVec3 *heels = g_new(FtVec3, legs->n_frames);
  g_autofree FtVec3 *toes = g_new(FtVec3, legs->n_frames);
  Study self = {analysis, legs, side, g_new0(FtGrip, legs->n_frames), heels, toes};

  follow_foot(&self);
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
