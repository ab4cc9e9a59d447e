#include "ft-lift.h"

#include "ft-stretch.h"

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

typedef struct {
  FtHeights heights; /* Of the two curves below, which rise with the body. */
  double *clearance, *footing;
  double *lift, *change;
  gboolean is_cycle, is_thinned;
  double tolerance;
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

    for (int k = run.first; k <= run.last && has_ends; k++)
      self->change[k] = ft_curve_get_chord(self->change, n, run, k);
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

/* Aims `change` at the stretches that are still off the floor; FALSE if there are none. */
static gboolean
aim_at_faults(Lifting *self)
{
  g_autoptr(GArray) faults = g_array_new(FALSE, FALSE, sizeof(FtStretch));
  double aim = AIM * self->tolerance;
  FtHeights slowed = self->heights;

  /* What is much further off shows in a third of the time. */
  slowed.rate /= 3;
  for (FtFloorKind kind = FT_FLOATS; kind <= FT_SINKS; kind++) {
    ft_heights_find_stretches(&self->heights, kind, SLACK * self->tolerance, faults);
    ft_heights_find_stretches(&slowed, kind, 1.5 * self->tolerance, faults);
  }
  for (int k = 0; k < self->heights.n_frames; k++)
    self->change[k] = 0;
  for (guint i = 0; i < faults->len; i++) {
    const FtStretch *fault = &g_array_index(faults, FtStretch, i);

    for (int k = fault->first; k <= fault->last; k++)
      self->change[k] = fault->kind == FT_FLOATS ? aim - self->footing[k]
                                                 : -aim - MIN(self->clearance[k], self->footing[k]);
  }
  return aim_at_raised(self) || faults->len > 0;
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
  double most = 2 * EVEN_SLACK * FT_STRICT_TOLERANCE * analysis->stage->avatar.size;

  for (int k = 0; k < analysis->n_frames; k++) {
    if (analysis->on_body[k] && analysis->footing[k] - analysis->clearance[k] > most)
      return TRUE;
  }
  return FALSE;
}

double *
ft_lift_find(const FtAnalysis *analysis)
{
  gsize n = analysis->n_frames;
  g_autofree double *room = g_new(double, 3 * n);
  double size = analysis->stage->avatar.size;
  Lifting self = {{room, room + n, analysis->on_body, analysis->in_flight, (int)n, 0,
                   ft_clip_get_rate(analysis->stage->clip)},
                  room,
                  room + n,
                  g_new0(double, n),
                  room + 2 * n,
                  analysis->is_cycle,
                  ft_clip_get_info(analysis->stage->clip)->unthinned != NULL,
                  FT_STRICT_TOLERANCE * size};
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
