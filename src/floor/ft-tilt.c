#include "ft-tilt.h"

#include "ft-survey.h"

#define LEAST_STANCES 4 /* Any fewer lie near some plane. */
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

/* Where the feet go nowhere, the soles and the balance must tell the same story. */
static FtVec3
guess_slope(const FtLean *lean, FtVec3 axis, double least)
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
    int k = g_array_index(samples, FtSoleSample, i).k;
    FtVec3 apart = ft_vec3_sub(ft_trace_get_velocity(trace, &trace->feet[FT_LEFT][FT_TOE], k),
                               ft_trace_get_velocity(trace, &trace->feet[FT_RIGHT][FT_TOE], k));

    n_on_both += ft_vec3_length(apart) < 0.2 * trace->leg_length &&
                 trace->hips.y[k] - trace->lowest[k] > 0.9 * trace->leg_length;
  }
  return n_on_both > 0.8 * samples->len;
}

/* Most walkers seem to lean a little the way that they go, and runners too much to tell by. */
static gboolean
leans_with(const FtTrace *trace, const FtLean *lean, FtVec3 slope)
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

  for (guint i = 0; i < stances->len; i += 1 + stances->len / FT_SURVEY_SAMPLES) {
    const FtStance *stance = &g_array_index(stances, FtStance, i);
    int length = stance->frames.last - stance->frames.first + 1;
    double rise = ft_vec3_dot(
        slope, ft_trace_get_velocity(trace, &trace->hips, stance->frames.first + length / 2));

    carried += length * rise * ft_stance_get_creep(trace, stance, slope);
    expected += length * rise * rise;
  }
  return carried > 0.35 * expected;
}

/* Which foot is the lower depends on the slope, so a first guess at that is looked at again. */
static FtSurvey
survey_twice(const FtTrace *trace, const guint8 *in_flight, GArray *stances)
{
  FtSurvey first = ft_survey_take(trace, g_array_ref(stances), FT_LEVEL);
  FtVec3 across = first.fit.axes[1];
  FtVec3 slope = ft_vec3_add_scaled(
      first.fit.slope, across, first.fit.is_known[1] ? 0 : ft_vec3_dot(first.lean.balance, across));

  if (!first.fit.is_known[0] || ft_vec3_length(slope) < PLAIN_SLOPE / 2)
    return first;
  ft_survey_clear(&first);
  return ft_survey_take(trace, ft_stances_find(trace, in_flight, slope), slope);
}

/* Across a straight path. Someone who walks along it sways to both sides alike. */
static FtVec3
judge_roll(const FtTrace *trace, const FtSurvey *found, double least)
{
  FtVec3 across = found->fit.axes[1];
  FtVec3 way =
      ft_vec3_sub(ft_path_get(&trace->hips, trace->n_frames - 1), ft_path_get(&trace->hips, 0));
  double roll = ft_vec3_dot(found->lean.balance, across);
  double ahead = 0;

  for (guint i = 0; i < found->samples->len; i++) {
    const FtSoleSample *sample = &g_array_index(found->samples, FtSoleSample, i);
    const FtPath *foot = trace->feet[sample->side];
    FtVec3 heading =
        ft_vec3_sub(ft_path_get(&foot[FT_TOE], sample->k), ft_path_get(&foot[FT_HEEL], sample->k));

    ahead += ft_vec3_dot(ft_vec3_normalize(heading), ft_vec3_normalize(way)) / found->samples->len;
  }
  if (found->stances->len < LEAST_STANCES || !trace->stage->rig->roles->is_human)
    return FT_LEVEL;
  if (ft_vec3_length(way) > 2 * trace->leg_length && fabs(ahead) > 0.8) {
    double soles = ft_vec3_dot(found->lean.soles, across);
    double best = fabs(soles - roll) < MOST_DISCORD / 2 ? (soles + roll) / 2 : roll;

    return ft_vec3_scale(across, fabs(roll) > 1.2 * least ? best : 0);
  }
  return guess_slope(&found->lean, across, 2 * least);
}

static FtVec3
judge_path(const FtTrace *trace, const FtSurvey *found)
{
  const FtPlaneFit *fit = &found->fit;
  gboolean is_plain = ft_vec3_length(fit->slope) > PLAIN_SLOPE;
  double most_misfit = fmin(MOST_MISFIT_SHARE * sqrt(fit->variance),
                            (is_plain ? 2 : 1) * MOST_MISFIT * trace->leg_length);
  gboolean fits = found->stances->len >= LEAST_STANCES && fit->misfit < most_misfit * most_misfit &&
                  !is_drift(trace, found->stances, fit->slope);
  gboolean is_gentle = ft_vec3_length(fit->slope) < FT_LEAST_RAMP_DEGREES * FT_RADIANS_PER_DEGREE;

  if (is_plain && !(fits && (is_gentle || leans_with(trace, &found->lean, fit->slope))))
    return FT_LEVEL;
  return ft_vec3_add(fits ? fit->slope : FT_LEVEL,
                     fit->is_known[1]
                         ? FT_LEVEL
                         : judge_roll(trace, found, is_plain ? PLAIN_SLOPE / 2 : PLAIN_SLOPE));
}

FtGround *
ft_tilt_find(const FtTrace *trace, const guint8 *in_flight, GArray *stances)
{
  g_auto(FtSurvey) found = survey_twice(trace, in_flight, stances);
  FtVec3 slope = FT_LEVEL;

  if (found.fit.is_known[0])
    slope = judge_path(trace, &found);
  else if (trace->stage->rig->roles->is_human && stands_on_both_feet(trace, found.samples))
    slope = guess_slope(&found.lean, ft_vec3_normalize(found.lean.soles), 3 * PLAIN_SLOPE);
  if (ft_vec3_length(slope) < 1e-3 || ft_vec3_length(slope) > STEEPEST)
    return NULL;
  return ft_ground_new_through(found.fit.mean, slope);
}
