#include "ft-lift.h"

#include "ft-spline.h"
#include "ft-stretch.h"

#include <string.h>

#define DRIFT_SECONDS 0.2
#define REBUILD_SECONDS 0.05
#define STRAY_SECONDS 0.25
#define STRAY_LEGS 0.05
/* Shares of the strict tolerance: what one lift may leave, what may remain of a drift, and what a
 * stretch beyond that is brought to. */
#define EVEN_SLACK 0.9
#define SLACK 0.7
#define AIM 0.35
#define NEGLIGIBLE 0.025
#define MAX_PASSES 12
#define NARROWING 0.7
/* Of a skin's tolerance: how near the floor it is settled, and the top of a hop that hardly is one.
 */
#define SETTLED 0.6
#define LOW_HOP 2.5
#define SETTLE_SECONDS 0.05
#define MOST_SETTLED_LEGS 0.03

typedef struct {
  FtHeights heights; /* Of the two curves below, which rise with the body. */
  double *clearance, *footing;
  double *lift, *change;
  gboolean is_cycle, is_thinned;
  double tolerance;
  guint8 *flags; /* Room for two for each frame. */
} Lifting;

static void
apply_change(Lifting *self, double seconds)
{
  int n = self->heights.n_frames;
  double *end = &self->change[n - 1];

  if (self->is_cycle)
    *end = *self->change = fabs(*end) > fabs(*self->change) ? *end : *self->change;
  ft_curve_smooth(self->change, n, seconds * self->heights.rate, self->is_cycle);
  /* A straight line leaves a jump's arc as it is. */
  for (FtRun run = FT_RUN_START; ft_run_next(&run, self->heights.in_flight, n);) {
    gboolean has_ends = run.first > 0 && run.last < n - 1 && !self->is_thinned;

    if (has_ends)
      ft_curve_straighten(self->change, run);
  }
  for (int k = 0; k < n; k++) {
    self->lift[k] += self->change[k];
    self->footing[k] += self->change[k];
    self->clearance[k] += self->change[k];
  }
}

/* FALSE if no one height will do for the whole clip. */
static gboolean
lift_evenly(Lifting *self)
{
  double slack = EVEN_SLACK * self->tolerance;
  double least = ft_heights_get_worst(&self->heights, FT_SINKS) - slack;
  double most = slack - ft_heights_get_worst(&self->heights, FT_FLOATS);

  if (least > most)
    return FALSE;

  double usual = ft_curve_get_quantile(self->footing, (FtRun){0, self->heights.n_frames - 1}, 0.5);
  double lift = CLAMP(-usual, least, most);

  for (int k = 0; k < self->heights.n_frames; k++)
    self->lift[k] = fabs(lift) > NEGLIGIBLE * self->tolerance ? lift : 0;
  return TRUE;
}

/* A capture's stray frames are too brief to chase, and must not drag their neighbours along. */
static void
remove_drift(Lifting *self, double stray, double seconds)
{
  int n = self->heights.n_frames;
  double reach = STRAY_SECONDS * self->heights.rate;
  int stride = 1 + (int)(reach / 8);
  double typical = 0;

  for (int k = 0; k < n; k++) {
    if (k % stride == 0)
      typical = ft_curve_get_typical(self->footing, n, k, reach);

    double departure = self->footing[k] - typical;
    double square = departure * departure / (stray * stray);

    self->change[k] = -typical - departure / (1 + square * square);
  }
  apply_change(self, seconds);
}

/* A body that was on the floor is not put in the air even for a moment, as a blur would put it just
 * before a plunge. */
static gboolean
aim_at_raised(Lifting *self)
{
  gboolean found = FALSE;

  for (int k = 0; k < self->heights.n_frames; k++) {
    double height = self->clearance[k], before = height - self->lift[k];

    if (!self->heights.in_flight[k] && height > self->tolerance &&
        self->lift[k] > self->tolerance && before > -2 * self->tolerance &&
        before < self->tolerance) {
      self->change[k] = AIM * self->tolerance - height;
      found = TRUE;
    }
  }
  return found;
}

/* Aims `change` at the frames that are further off than `least` for `n_least` or more in a row. */
static gboolean
aim_at_stretches(Lifting *self, double least, int n_least)
{
  int n = self->heights.n_frames;
  double aim = AIM * self->tolerance;
  guint8 *floats = self->flags, *sinks = floats + n;
  gboolean found = FALSE;

  for (int k = 0; k < n; k++) {
    floats[k] = self->footing[k] > least;
    sinks[k] = MIN(self->clearance[k], self->footing[k]) < -least;
  }
  for (const guint8 *flags = floats; flags <= sinks; flags += n) {
    for (FtRun run = FT_RUN_START; ft_run_next(&run, flags, n);) {
      for (int k = run.first; k <= run.last && run.last - run.first + 1 >= n_least; k++) {
        self->change[k] = flags == floats ? aim - self->footing[k]
                                          : -aim - MIN(self->clearance[k], self->footing[k]);
        found = TRUE;
      }
    }
  }
  return found;
}

/* Aims `change` at whatever is still off the floor; FALSE if nothing is. */
static gboolean
aim_at_faults(Lifting *self)
{
  int n_least = ft_heights_count_least_frames(&self->heights);
  gboolean found = FALSE;

  memset(self->change, 0, self->heights.n_frames * sizeof *self->change);
  found |= aim_at_stretches(self, SLACK * self->tolerance, n_least);
  /* What is much further off shows in a third of the time. */
  found |= aim_at_stretches(self, 1.5 * self->tolerance, MIN(MAX((n_least + 2) / 3, 2), n_least));
  found |= aim_at_raised(self);
  return found;
}

/* Their rise and fall is then not worth keeping, and the feet are followed closely. */
static gboolean
has_wrong_hips(const FtAnalysis *analysis)
{
  const FtStage *stage = analysis->stage;

  return analysis->is_pinned ||
         fabs(stage->avatar.size / ft_clip_get_info(stage->clip)->made_for - 1) > 0.2;
}

gboolean
ft_analysis_buries_feet(const FtAnalysis *analysis)
{
  double most = 2 * EVEN_SLACK * ft_stage_get_tolerance(analysis->stage);

  for (int k = 0; k < analysis->n_frames; k++) {
    if (analysis->on_body[k] && analysis->footing[k] - analysis->clearance[k] > most)
      return TRUE;
  }
  return FALSE;
}

gboolean
ft_analysis_is_off_ground(const FtAnalysis *analysis)
{
  FtHeights heights = ft_analysis_get_heights(analysis);

  return fmax(ft_heights_get_worst(&heights, FT_SINKS), ft_heights_get_worst(&heights, FT_FLOATS)) >
         ft_stage_get_tolerance(analysis->stage);
}

double *
ft_lift_find(const FtAnalysis *analysis)
{
  gsize n = analysis->n_frames;
  g_autofree double *room = g_new(double, 3 * n);
  g_autofree guint8 *flags = g_new(guint8, 2 * n);
  Lifting self = {{room, room + n, analysis->on_body, analysis->in_flight, (int)n, 0,
                   ft_clip_get_rate(analysis->stage->clip)},
                  room,
                  room + n,
                  g_new0(double, n),
                  room + 2 * n,
                  analysis->is_cycle,
                  ft_clip_get_info(analysis->stage->clip)->unthinned != NULL,
                  ft_stage_get_tolerance(analysis->stage),
                  flags};
  gboolean buries = ft_analysis_buries_feet(analysis);

  for (gsize k = 0; k < n; k++) {
    self.footing[k] = analysis->footing[k];
    self.clearance[k] =
        buries && analysis->on_body[k] ? analysis->footing[k] : analysis->clearance[k];
  }
  if (lift_evenly(&self))
    return self.lift;

  double seconds = has_wrong_hips(analysis) ? REBUILD_SECONDS : DRIFT_SECONDS;

  /* A blur flattens the crests of a drift; the second takes what the first left. */
  for (int pass = 0; pass < 2; pass++)
    remove_drift(&self, STRAY_LEGS * ft_stage_get_leg_length(analysis->stage), seconds);
  for (int pass = 1; pass <= MAX_PASSES && aim_at_faults(&self); pass++)
    apply_change(&self, seconds * pow(NARROWING, pass));
  return self.lift;
}

/* How high each frame is, for the purpose of lowering it. A walk may have hops that are all but
 * gaps, and they are made lower but not taken away. */
static double *
measure_gaps(const FtAnalysis *analysis, double tolerance)
{
  double *gaps = g_memdup2(analysis->footing, analysis->n_frames * sizeof *gaps);

  for (FtRun run = FT_RUN_START; ft_run_next(&run, analysis->in_flight, analysis->n_frames);) {
    gboolean is_low = ft_curve_get_quantile(analysis->clearance, run, 1) < LOW_HOP * tolerance;

    for (int k = run.first; k <= run.last && is_low; k++)
      gaps[k] = fmax(gaps[k], analysis->clearance[k] - SETTLED * tolerance);
  }
  return gaps;
}

double *
ft_lift_find_settling(const FtAnalysis *analysis)
{
  int n = analysis->n_frames;
  double slack = SETTLED * ft_stage_get_tolerance(analysis->stage);
  double most = MOST_SETTLED_LEGS * ft_stage_get_leg_length(analysis->stage);
  double sigma = SETTLE_SECONDS * ft_clip_get_rate(analysis->stage->clip);
  g_autofree double *gaps = measure_gaps(analysis, ft_stage_get_tolerance(analysis->stage));
  g_autofree double *needs = g_new(double, n);
  double *lift = g_new0(double, n);

  /* Down and then up, each time more narrowly, since either may overdo it beside the other. */
  for (int pass = 0; pass < 6; pass++) {
    double sign = pass % 2 == 0 ? -1 : 1;

    for (int k = 0; k < n; k++) {
      /* A foot that is buried under a seated body is not for the hips to mend. */
      double depth = analysis->on_body[k] ? analysis->footing[k] : analysis->clearance[k];
      double height = sign < 0 ? gaps[k] : depth;
      needs[k] = CLAMP(-sign * (height + lift[k]) - slack, 0, most);
    }
    ft_spline_cover(needs, n, sigma * pow(NARROWING, pass - pass % 2));
    for (int k = 0; k < n; k++)
      lift[k] += sign * needs[k];
  }
  if (analysis->is_cycle && n > 0)
    lift[0] = lift[n - 1] = fabs(lift[0]) > fabs(lift[n - 1]) ? lift[0] : lift[n - 1];
  return lift;
}
