#include "ft-gait.h"

#include "ft-belt.h"
#include "ft-flight.h"
#include "ft-parallel.h"
#include "ft-travel.h"

#include <string.h>

/* Lengths are in leg lengths, and speeds in leg lengths a second. */
#define FIRM_SPEED 0.45
/* A heel strikes while it is still slowing down, and the toes push on after the ball has lifted. */
#define TOUCHING_HEIGHT 0.08
#define TOUCHING_SHARE 0.5 /* Of the body's speed over the floor. */

#define FLICKER_SECONDS 0.05
#define SHORTEST_SECONDS 0.08
#define GRAIN 2048

typedef struct {
  const FtGait *gait;
  guint8 *planted[2];
} Search;

/* NULL when the weight is not on a foot. A foot that swings may scuff the floor with one end. */
static const FtPath *
find_bearing_point(const FtTrace *trace, int k)
{
  const FtPath *left = trace->feet[FT_LEFT], *right = trace->feet[FT_RIGHT];
  FtSide flatter = right[FT_HEEL].y[k] + right[FT_TOE].y[k] < left[FT_HEEL].y[k] + left[FT_TOE].y[k]
                       ? FT_RIGHT
                       : FT_LEFT;

  for (int i = 0; i < 2; i++) {
    const FtPath *point = ft_trace_get_low_end(trace, i == 0 ? flatter : 1 - flatter, k);

    if (point->y[k] < FT_PLANTED_HEIGHT * trace->leg_length)
      return point;
  }
  return NULL;
}

static double
find_drag(const FtTrace *trace, const FtPath *const *bearing)
{
  g_autoptr(GArray) drags = g_array_new(FALSE, FALSE, sizeof(double));
  /* A sample is enough for a median, and keeps sorting out of the cost. */
  int stride = 1 + trace->n_frames / 4096;

  for (int k = 0; k < trace->n_frames; k += stride) {
    FtVec3 hips = ft_trace_get_velocity(trace, &trace->hips, k);

    if (bearing[k] != NULL && ft_vec3_length(hips) > FT_TRAVELLING_SPEED * trace->leg_length) {
      double drag =
          ft_vec3_dot(ft_trace_get_velocity(trace, bearing[k], k), hips) / ft_vec3_dot(hips, hips);

      g_array_append_val(drags, drag);
    }
  }
  return ft_median(drags);
}

FtGait
ft_gait_learn(const FtTrace *trace, FtAnalysis *analysis)
{
  g_autofree const FtPath **bearing = g_new0(const FtPath *, analysis->n_frames);

  for (int k = 0; k < analysis->n_frames; k++)
    bearing[k] = find_bearing_point(trace, k);
  analysis->belt = ft_belt_find(trace, bearing);
  analysis->drag = analysis->belt == NULL ? find_drag(trace, bearing) : 0;
  return (FtGait){trace, analysis};
}

FtVec3
ft_gait_get_slide(const FtGait *self, const FtPath *point, int k)
{
  return ft_vec3_sub(ft_trace_get_velocity(self->trace, point, k),
                     ft_belt_get_velocity(self->trace, self->analysis->belt, k));
}

FtVec3
ft_gait_get_usual_slide(const FtGait *self, int k)
{
  return ft_vec3_scale(ft_trace_get_velocity(self->trace, &self->trace->hips, k),
                       self->analysis->drag);
}

double
ft_gait_get_stray_speed(const FtGait *self, const FtPath *point, int k)
{
  return ft_vec3_distance(ft_gait_get_slide(self, point, k), ft_gait_get_usual_slide(self, k));
}

/* Whether a point is below `height`, and slower than a planted foot plus `share` of the body. */
static gboolean
is_down(const FtGait *self, const FtPath *point, int k, double height, double share)
{
  const FtTrace *trace = self->trace;

  if (point->y[k] >= height * trace->leg_length)
    return FALSE;

  FtVec3 belt = ft_belt_get_velocity(trace, self->analysis->belt, k);
  FtVec3 hips = ft_trace_get_velocity(trace, &trace->hips, k);
  FtVec3 slide = ft_vec3_sub(ft_trace_get_velocity(trace, point, k), belt);
  FtVec3 usual = ft_vec3_scale(hips, self->analysis->drag);
  double pace = share > 0 ? ft_vec3_distance(ft_vec3_sub(hips, belt), usual) : 0;
  double limit = FIRM_SPEED * trace->leg_length + share * pace;

  return ft_vec3_length(slide) < limit || ft_vec3_distance(slide, usual) < limit;
}

gboolean
ft_gait_is_firm(const FtGait *self, const FtPath *point, int k)
{
  /* Legs that push a belt along do it unevenly. */
  return is_down(self, point, k, FT_PLANTED_HEIGHT, self->analysis->belt != NULL ? 0.25 : 0);
}

static gboolean
is_touching(const FtGait *self, FtSide side, int k)
{
  const FtPath *foot = self->trace->feet[side];

  return k >= 0 && k < self->trace->n_frames &&
         (is_down(self, &foot[FT_HEEL], k, TOUCHING_HEIGHT, TOUCHING_SHARE) ||
          is_down(self, &foot[FT_TOE], k, TOUCHING_HEIGHT, TOUCHING_SHARE));
}

static void
find_firm_frames(int first, int end, gpointer data)
{
  const Search *self = data;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtPath *foot = self->gait->trace->feet[side];

    for (int k = first; k < end; k++)
      self->planted[side][k] = ft_gait_is_firm(self->gait, &foot[FT_TOE], k) ||
                               ft_gait_is_firm(self->gait, &foot[FT_HEEL], k);
  }
}

static void
widen(const FtGait *self, FtSide side, guint8 *planted)
{
  const FtTrace *trace = self->trace;
  int n = trace->n_frames;
  g_autofree guint8 *firm = g_memdup2(planted, n);
  int most = (int)round(FT_TOUCHING_SECONDS * trace->rate);

  for (FtRun run = FT_RUN_START; ft_run_next(&run, firm, n);) {
    for (int i = 1; i <= most && is_touching(self, side, run.first - i); i++)
      planted[run.first - i] = TRUE;
    for (int i = 1; i <= most && is_touching(self, side, run.last + i); i++)
      planted[run.last + i] = TRUE;
  }
}

static void
tidy(const FtTrace *trace, guint8 *planted)
{
  int n = trace->n_frames;
  double least = fmin(SHORTEST_SECONDS * trace->rate, n);

  ft_runs_bridge(planted, n, FLICKER_SECONDS * trace->rate);
  for (FtRun run = FT_RUN_START; ft_run_next(&run, planted, n);) {
    /* An end of the clip may cut a contact short. */
    if (run.last - run.first + 1 < (run.first == 0 || run.last == n - 1 ? least / 2 : least))
      memset(planted + run.first, FALSE, run.last - run.first + 1);
  }
}

FtContacts *
ft_gait_find_contacts(const FtGait *self)
{
  int n = self->trace->n_frames;
  g_autofree guint8 *left = g_new(guint8, n);
  g_autofree guint8 *right = g_new(guint8, n);
  Search search = {self, {left, right}};

  ft_parallel_for(n, GRAIN, find_firm_frames, &search, NULL);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    widen(self, side, search.planted[side]);
    tidy(self->trace, search.planted[side]);
  }
  return ft_contacts_new(self->analysis->first_frame, n, left, right);
}
