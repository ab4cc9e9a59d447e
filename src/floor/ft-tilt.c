#include "ft-tilt.h"

#define MAX_SAMPLES 240
#define LEAST_STANCES 4 /* Any fewer lie near some plane. */
/* In legs: the standard deviation of the feet along a direction, for its slope to be known. */
#define LEAST_SPREAD 0.35
/* Of the feet from their plane: in legs, and as a share of how much their heights vary. */
#define MOST_MISFIT 0.018
#define MOST_MISFIT_SHARE 0.45
#define RUNNING_SPEED 2.3 /* Legs a second. */

/* Slopes. */
#define PLAIN_SLOPE (FT_PLAIN_TILT_DEGREES * FT_RADIANS_PER_DEGREE)
#define MOST_DISCORD (4 * FT_RADIANS_PER_DEGREE)
#define USUAL_LEAN (1 * FT_RADIANS_PER_DEGREE)
#define RUNNERS_DOUBT (6 * FT_RADIANS_PER_DEGREE)
#define STAIRS_SLOPE 0.2
#define STEEPEST 0.7

typedef struct {
  int k;
  FtSide side;
  gboolean is_middle; /* Of its stance, when the sole is flat. */
} Sample;

/* The line along which the feet spread most, and the line across it. */
typedef struct {
  FtVec3 mean;
  FtVec3 axes[2];
  gboolean is_known[2];
  FtVec3 slope;
  double variance, misfit; /* Of the heights, before and after the slope is taken out. */
} Fit;

/* Evenly spread over the time that is spent on a foot. */
static GArray *
sample_stances(const FtTrace *trace, const GArray *stances)
{
  GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  int stride = 1 + trace->n_frames / MAX_SAMPLES;

  for (guint i = 0; i < stances->len; i++) {
    const FtStance *stance = &g_array_index(stances, FtStance, i);
    FtRun run = stance->frames;
    int margin = (run.last - run.first) / 5;

    for (int k = (run.first + stride - 1) / stride * stride;
         k <= run.last && stance->bearer != FT_ON_BODY; k += stride) {
      Sample sample = {k, (FtSide)stance->bearer,
                       k >= run.first + margin && k <= run.last - margin};

      g_array_append_val(samples, sample);
    }
  }
  return samples;
}

/* On a slope, a foot that swings ahead may be lower than the one that stands. */
static FtVec3
find_sole(const FtTrace *trace, int k, FtVec3 slope)
{
  FtVec3 best = ft_path_get(&trace->feet[FT_LEFT][FT_HEEL], k);

  for (int i = 1; i < 4; i++) {
    FtVec3 point = ft_path_get(&trace->feet[i / 2][i % 2], k);

    if (point.y - ft_vec3_dot(slope, point) < best.y - ft_vec3_dot(slope, best))
      best = point;
  }
  return best;
}

static Fit
refit_plane(const FtTrace *trace, const GArray *samples, FtVec3 slope)
{
  g_autofree FtVec3 *points = g_new(FtVec3, samples->len + 1);
  double xx = 0, xz = 0, zz = 0;
  Fit self = {0};
  int n = 0;

  for (guint i = 0; i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);

    if (sample->is_middle)
      points[n++] = find_sole(trace, sample->k, slope);
  }
  for (int i = 0; i < n; i++)
    self.mean = ft_vec3_add_scaled(self.mean, points[i], 1.0 / n);
  for (int i = 0; i < n; i++) {
    points[i] = ft_vec3_sub(points[i], self.mean);
    xx += points[i].x * points[i].x;
    xz += points[i].x * points[i].z;
    zz += points[i].z * points[i].z;
    self.variance += points[i].y * points[i].y / n;
  }

  double angle = atan2(2 * xz, xx - zz) / 2;

  self.axes[0] = ft_vec3(cos(angle), 0, sin(angle));
  self.axes[1] = ft_vec3(-sin(angle), 0, cos(angle));
  self.misfit = self.variance;
  for (int a = 0; a < 2; a++) {
    double spread = 0, rise = 0;

    for (int i = 0; i < n; i++) {
      spread += pow(ft_vec3_dot(points[i], self.axes[a]), 2) / n;
      rise += ft_vec3_dot(points[i], self.axes[a]) * points[i].y / n;
    }
    self.is_known[a] = spread > pow(LEAST_SPREAD * trace->leg_length, 2);
    if (self.is_known[a]) {
      self.slope = ft_vec3_add_scaled(self.slope, self.axes[a], rise / spread);
      self.misfit -= rise * rise / spread;
    }
  }
  return self;
}

static Fit
fit_plane(const FtTrace *trace, const GArray *samples, FtVec3 guess)
{
  Fit self = refit_plane(trace, samples, guess);

  for (int pass = 0; pass < 2 && self.is_known[0]; pass++)
    self = refit_plane(trace, samples,
                       ft_vec3_add_scaled(self.slope, self.axes[1],
                                          self.is_known[1] ? 0 : ft_vec3_dot(guess, self.axes[1])));
  return self;
}

static FtGround *
new_plane(FtVec3 point, FtVec3 slope)
{
  return ft_ground_new_tilted(point.y - ft_vec3_dot(slope, point), slope.x, slope.z);
}

FtGround *
ft_plane_fit(const FtTrace *trace, const GArray *stances, double *misfit)
{
  g_autoptr(GArray) samples = sample_stances(trace, stances);
  Fit fit = fit_plane(trace, samples, FT_LEVEL);

  *misfit = sqrt(fmax(fit.misfit, 0));
  return new_plane(fit.mean, fit.slope);
}

/* Of the plane that is square to `up`. */
static FtVec3
get_slope(FtVec3 up)
{
  return up.y > 0 ? ft_vec3(-up.x / up.y, 0, -up.z / up.y) : ft_vec3(0, 0, 0);
}

/* Among the heels and toes that are low, and nearest to those that keep still. */
static FtVec3
find_support(const FtTrace *trace, int k, FtVec3 slope)
{
  FtVec3 sole = find_sole(trace, k, slope);
  FtVec3 sum = ft_vec3(0, 0, 0);
  double total = 0;

  for (int i = 0; i < 4; i++) {
    const FtPath *path = &trace->feet[i / 2][i % 2];
    FtVec3 point = ft_path_get(path, k);
    FtVec3 from_sole = ft_vec3_sub(point, sole);
    double raised = (from_sole.y - ft_vec3_dot(slope, from_sole)) / (0.08 * trace->leg_length);
    double speed = ft_vec3_length(ft_trace_get_velocity(trace, path, k)) /
                   (0.4 * trace->leg_length * trace->rate / trace->source_rate);
    double weight = (i % 2 == FT_HEEL ? 1.5 : 1) / ((1 + pow(raised, 4)) * (1 + pow(speed, 4)));

    sum = ft_vec3_add_scaled(sum, point, weight);
    total += weight;
  }
  return ft_vec3_scale(sum, 1 / total);
}

typedef struct {
  FtVec3 balance; /* The slope that would have the centre of mass straight over the feet. */
  FtVec3 soles;
} Lean;

static Lean
measure_lean(const FtTrace *trace, const GArray *samples, FtVec3 slope)
{
  const FtStage *stage = trace->stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtVec3 up = ft_vec3(0, 0, 0);
  FtVec3 soles[2] = {ft_vec3(0, 0, 0), ft_vec3(0, 0, 0)};

  for (guint i = 0; i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);

    ft_stage_read_pose(stage, stage->first_frame + sample->k, pose);
    up = ft_vec3_sub(up, find_support(trace, sample->k, slope));
    for (int ball = 0; ball < stage->shape->n_balls; ball++)
      up = ft_vec3_add_scaled(up, ft_stage_get_ball_centre(stage, pose, ball), trace->shares[ball]);
    if (sample->is_middle)
      soles[sample->side] = ft_vec3_sub(
          soles[sample->side],
          ft_quat_rotate(pose[ft_roles_get(stage->rig->roles, FT_BONE_FOOT, sample->side)].rotation,
                         stage->rig->soles[sample->side].down));
  }
  return (Lean){get_slope(up),
                get_slope(ft_vec3_add(ft_vec3_normalize(soles[0]), ft_vec3_normalize(soles[1])))};
}

FtVec3
ft_soles_get_slope(const FtTrace *trace, const GArray *stances)
{
  g_autoptr(GArray) samples = sample_stances(trace, stances);

  return measure_lean(trace, samples, FT_LEVEL).soles;
}

/* Where the feet go nowhere, the soles and the balance must tell the same story. */
static FtVec3
guess_slope(const Lean *lean, FtVec3 axis, double least)
{
  double balance = ft_vec3_dot(lean->balance, axis);
  double soles = ft_vec3_dot(lean->soles, axis);

  if (balance * soles <= 0 || fmin(fabs(balance), fabs(soles)) < least ||
      fabs(balance - soles) > MOST_DISCORD)
    return ft_vec3(0, 0, 0);
  return ft_vec3_scale(axis, (balance + soles) / 2);
}

static gboolean
stands_on_both_feet(const FtTrace *trace, const GArray *samples)
{
  guint n_on_both = 0;

  for (guint i = 0; i < samples->len; i++) {
    int k = g_array_index(samples, Sample, i).k;
    FtVec3 apart = ft_vec3_sub(ft_trace_get_velocity(trace, &trace->feet[FT_LEFT][FT_TOE], k),
                               ft_trace_get_velocity(trace, &trace->feet[FT_RIGHT][FT_TOE], k));

    n_on_both += ft_vec3_length(apart) < 0.2 * trace->leg_length &&
                 trace->hips.y[k] - trace->lowest[k] > 0.9 * trace->leg_length;
  }
  return n_on_both > 0.8 * samples->len;
}

/* Most walkers seem to lean a little the way that they go, and runners too much to tell by. */
static gboolean
leans_with(const FtTrace *trace, const Lean *lean, FtVec3 slope)
{
  FtVec3 way =
      ft_vec3_sub(ft_path_get(&trace->hips, trace->n_frames - 1), ft_path_get(&trace->hips, 0));
  double speed = ft_vec3_length(way) * trace->source_rate / trace->n_frames / trace->leg_length;
  FtVec3 balance =
      ft_vec3_add_scaled(lean->balance, ft_vec3_normalize(way), USUAL_LEAN * fmin(speed, 1));
  double doubt = speed > RUNNING_SPEED ? RUNNERS_DOUBT : 0;
  /* Soles that stay level on a steep way are on stairs, unless the body plainly says otherwise. */
  double share = ft_vec3_dot(lean->soles, slope) > 0.2 * ft_vec3_dot(slope, slope) ||
                         ft_vec3_length(slope) < STAIRS_SLOPE
                     ? 0.4
                     : 0.8;

  return ft_vec3_dot(balance, ft_vec3_normalize(slope)) + doubt > share * ft_vec3_length(slope);
}

/* Hips that drift up as they go along carry the planted foot up with them. */
static gboolean
is_drift(const FtTrace *trace, const GArray *stances, FtVec3 slope)
{
  double carried = 0, expected = 0;

  for (guint i = 0; i < stances->len; i += 1 + stances->len / MAX_SAMPLES) {
    const FtStance *stance = &g_array_index(stances, FtStance, i);
    int length = stance->frames.last - stance->frames.first + 1;
    double rise = ft_vec3_dot(
        slope, ft_trace_get_velocity(trace, &trace->hips, stance->frames.first + length / 2));

    carried += length * rise * ft_stance_get_creep(trace, stance, slope);
    expected += length * rise * rise;
  }
  return carried > 0.6 * expected;
}

typedef struct {
  GArray *stances, *samples;
  Fit fit;
  Lean lean;
} Survey;

static void
clear_survey(Survey *self)
{
  g_array_unref(self->stances);
  g_array_unref(self->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, clear_survey)

/* Takes `stances`, which were found over `slope`. */
static Survey
survey(const FtTrace *trace, GArray *stances, FtVec3 slope)
{
  Survey self = {stances, sample_stances(trace, stances)};

  self.fit = fit_plane(trace, self.samples, slope);
  self.lean = measure_lean(trace, self.samples, ft_vec3_length(slope) > 0 ? slope : self.fit.slope);
  return self;
}

/* Which foot is the lower depends on the slope, so a first guess at that is looked at again. */
static Survey
survey_twice(const FtTrace *trace, const guint8 *in_flight, GArray *stances)
{
  Survey first = survey(trace, g_array_ref(stances), FT_LEVEL);
  FtVec3 across = first.fit.axes[1];
  FtVec3 slope = ft_vec3_add_scaled(
      first.fit.slope, across, first.fit.is_known[1] ? 0 : ft_vec3_dot(first.lean.balance, across));

  if (!first.fit.is_known[0] || ft_vec3_length(slope) < PLAIN_SLOPE / 2)
    return first;
  clear_survey(&first);
  return survey(trace, ft_stances_find(trace, in_flight, slope), slope);
}

/* Across a straight path. Someone who walks along it sways to both sides alike. */
static FtVec3
judge_roll(const FtTrace *trace, const Survey *found, double least)
{
  FtVec3 across = found->fit.axes[1];
  FtVec3 way =
      ft_vec3_sub(ft_path_get(&trace->hips, trace->n_frames - 1), ft_path_get(&trace->hips, 0));
  double roll = ft_vec3_dot(found->lean.balance, across);
  double ahead = 0;

  for (guint i = 0; i < found->samples->len; i++) {
    const Sample *sample = &g_array_index(found->samples, Sample, i);
    const FtPath *foot = trace->feet[sample->side];
    FtVec3 heading =
        ft_vec3_sub(ft_path_get(&foot[FT_TOE], sample->k), ft_path_get(&foot[FT_HEEL], sample->k));

    ahead += ft_vec3_dot(ft_vec3_normalize(heading), ft_vec3_normalize(way)) / found->samples->len;
  }
  if (found->stances->len < LEAST_STANCES || !trace->stage->rig->roles->is_human)
    return FT_LEVEL;
  if (ft_vec3_length(way) > 2 * trace->leg_length && fabs(ahead) > 0.8)
    return ft_vec3_scale(across, fabs(roll) > 1.2 * least ? roll : 0);
  return guess_slope(&found->lean, across, 2 * least);
}

static FtVec3
judge_path(const FtTrace *trace, const Survey *found)
{
  const Fit *fit = &found->fit;
  gboolean is_plain = ft_vec3_length(fit->slope) > PLAIN_SLOPE;
  double most_misfit = fmin(MOST_MISFIT_SHARE * sqrt(fit->variance),
                            (is_plain ? 2 : 1) * MOST_MISFIT * trace->leg_length);
  gboolean fits = found->stances->len >= LEAST_STANCES && fit->misfit < most_misfit * most_misfit &&
                  !is_drift(trace, found->stances, fit->slope);

  if (is_plain && !(fits && leans_with(trace, &found->lean, fit->slope)))
    return FT_LEVEL;
  return ft_vec3_add(fits ? fit->slope : FT_LEVEL,
                     fit->is_known[1]
                         ? FT_LEVEL
                         : judge_roll(trace, found, is_plain ? PLAIN_SLOPE / 2 : PLAIN_SLOPE));
}

FtGround *
ft_tilt_find(const FtTrace *trace, const guint8 *in_flight, GArray *stances)
{
  g_auto(Survey) found = survey_twice(trace, in_flight, stances);
  FtVec3 slope = FT_LEVEL;

  if (found.fit.is_known[0])
    slope = judge_path(trace, &found);
  else if (trace->stage->rig->roles->is_human && stands_on_both_feet(trace, found.samples))
    slope = guess_slope(&found.lean, ft_vec3_normalize(found.lean.soles), 3 * PLAIN_SLOPE);
  if (ft_vec3_length(slope) < 1e-3 || ft_vec3_length(slope) > STEEPEST)
    return NULL;
  return new_plane(found.fit.mean, slope);
}
