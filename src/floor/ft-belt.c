#include "ft-belt.h"

#include "ft-curve.h"
#include "ft-travel.h"

#define SPOT_WIDTH 0.6 /* Leg lengths. */
/* A belt shows only in the feet, so it is believed sooner than the path that In place removes. */
#define LENIENCE 0.75
/* Either side of a frame: more than a swinging foot is ever the lowest for. */
#define SCUFF_SECONDS 0.3
#define LONGEST_FLIGHT_SECONDS 1.0
#define LEAST_PUSH 0.3 /* The share of its speed that a foot must have, to be pushing it. */
#define N_REFITS 3

static gboolean
stays_on_the_spot(const FtTrace *trace)
{
  const FtPath *hips = &trace->hips;

  for (int k = 0; k < trace->n_frames; k++) {
    if (hypot(hips->x[k] - hips->x[0], hips->z[k] - hips->z[0]) > SPOT_WIDTH * trace->leg_length)
      return FALSE;
  }
  return TRUE;
}

FtVec3
ft_belt_get_velocity(const FtTrace *trace, const FtVec3 *belt, int k)
{
  int to = MAX(k, 1);

  return belt != NULL ? ft_vec3_scale(ft_vec3_sub(belt[to], belt[to - 1]), trace->rate)
                      : ft_vec3(0, 0, 0);
}

static FtVec3
get_misfit(const FtTrace *trace, const FtVec3 *belt, const FtPath *point, int k)
{
  return ft_vec3_sub(ft_trace_get_velocity(trace, point, k), ft_belt_get_velocity(trace, belt, k));
}

/* Across a flight it goes from take-off's to landing's. Off the feet for longer, there is none. */
static double *
measure_misfit(const FtTrace *trace, const FtVec3 *belt, const FtPath *const *bearing, FtAxis axis)
{
  int n = trace->n_frames;
  double *misfit = g_new0(double, n);
  g_autofree guint8 *is_gap = g_new(guint8, n);

  for (int k = 0; k < n; k++) {
    is_gap[k] = bearing[k] == NULL;
    if (!is_gap[k])
      misfit[k] = get_misfit(trace, belt, bearing[k], k).at[axis];
  }
  for (FtRun gap = FT_RUN_START; ft_run_next(&gap, is_gap, n);) {
    int width = gap.last - gap.first + 1;
    double from = misfit[gap.first > 0 ? gap.first - 1 : MIN(gap.last + 1, n - 1)];
    double to = gap.last < n - 1 ? misfit[gap.last + 1] : from;

    for (int i = 0; i < width && width <= LONGEST_FLIGHT_SECONDS * trace->rate; i++)
      misfit[gap.first + i] = from + (to - from) * (i + 1) / (width + 1);
  }
  return misfit;
}

/* One coordinate of the path by which the bearing points stray from `belt`. */
static double *
follow_misfit(const FtTrace *trace, const FtVec3 *belt, const FtPath *const *bearing, FtAxis axis,
              double scuff_seconds)
{
  int n = trace->n_frames;
  g_autofree double *misfit = measure_misfit(trace, belt, bearing, axis);
  double *path = g_new0(double, n);

  for (int k = 1; k < n; k++)
    path[k] = path[k - 1] + (scuff_seconds > 0
                                 ? ft_curve_get_typical(misfit, n, k, scuff_seconds * trace->rate)
                                 : misfit[k]) /
                                trace->rate;
  ft_travel_find_path(path, n, trace->rate, FALSE);
  return path;
}

/* Where it runs, a belt must account for most of what the feet do. Feet that merely slide about
 * add up to a path too. */
static gboolean
explains_feet(const FtTrace *trace, const FtVec3 *belt, const FtPath *const *bearing)
{
  double vote = 0;

  for (int k = 0; k < trace->n_frames; k++) {
    FtVec3 velocity = ft_belt_get_velocity(trace, belt, k);
    double speed = ft_vec3_length(velocity);

    if (bearing[k] != NULL)
      vote += ft_vec3_dot(ft_trace_get_velocity(trace, bearing[k], k), velocity) >
                      LEAST_PUSH * speed * speed
                  ? speed
                  : -speed;
  }
  return vote > 0;
}

FtVec3 *
ft_belt_find(const FtTrace *trace, const FtPath *const *lowest)
{
  if (!stays_on_the_spot(trace))
    return NULL;

  g_autofree double *x = follow_misfit(trace, NULL, lowest, FT_X, SCUFF_SECONDS);
  g_autofree double *z = follow_misfit(trace, NULL, lowest, FT_Z, SCUFF_SECONDS);

  if (!ft_travel_is_sustained(x, z, trace->n_frames, trace->rate, LENIENCE * trace->leg_length))
    return NULL;

  g_autofree FtVec3 *belt = g_new(FtVec3, trace->n_frames);

  for (int k = 0; k < trace->n_frames; k++)
    belt[k] = ft_vec3(x[k], 0, z[k]);
  return explains_feet(trace, belt, lowest) ? g_steal_pointer(&belt) : NULL;
}

void
ft_belt_refit(const FtTrace *trace, FtVec3 *belt, const FtPath *const *planted)
{
  for (int pass = 0; pass < N_REFITS; pass++) {
    g_autofree double *x = follow_misfit(trace, belt, planted, FT_X, 0);
    g_autofree double *z = follow_misfit(trace, belt, planted, FT_Z, 0);

    for (int k = 0; k < trace->n_frames; k++)
      belt[k] = ft_vec3_add(belt[k], ft_vec3(x[k], 0, z[k]));
  }
}
