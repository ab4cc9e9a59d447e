#include "ft-flight.h"

#include "ft-curve.h"

#include <string.h>

/* In leg lengths a second squared: a scale model falls as slowly as it is small. */
#define GRAVITY (9.81 / 0.85)
/* Take-off and landing lie where the lowest point moves slower than this, in legs a second. */
#define SETTLED_SPEED 0.1
/* Leg lengths between the heights of take-off and landing. */
#define MID_AIR 0.15
#define GLITCH 5.0

/* A flight is a fall of the centre of mass, around which the lowest point leaves the floor. */
typedef struct {
  double gravity;       /* The least share of it. */
  double fall_seconds;  /* The least time at that. */
  double blur_seconds;  /* The time over which acceleration is measured. */
  double push_seconds;  /* The most from take-off to the fall, and from the fall to landing. */
  double height;        /* The least rise of the lowest point, in leg lengths. */
  gboolean is_fallback; /* Only for falls that no rule before it took. */
} Rule;

static const Rule rules[] = {
    /* Real jumps, and the strides of a run. */
    {0.45, 0.06, 0.04, 0.3, 0.012},
    /* The same when keys are few and joined by straight lines. */
    {0.35, 0.08, 0.08, 0.3, 0.03},
    /* Jumps animated by hand or slowed down, which must be high to be believed. */
    {0.12, 0.3, 0.1, 0.6, 0.15, TRUE},
};

/* Downward acceleration, as a share of gravity. */
static double *
measure_fall(const FtTrace *trace, const Rule *rule)
{
  int n = trace->n_frames;
  g_autofree double *height = g_memdup2(trace->mass_height, n * sizeof *height);
  double *fall = g_new(double, n);
  double reach = CLAMP(round(rule->blur_seconds * trace->rate), 1, (n - 1) / 2.0);
  double seconds = reach / trace->rate;

  ft_curve_smooth(height, n, rule->blur_seconds / 2 * trace->rate, FALSE);
  for (int k = 0; k < n; k++) {
    double at = CLAMP(k, reach, n - 1 - reach);
    double bend = 2 * ft_curve_sample(height, n, at) - ft_curve_sample(height, n, at - reach) -
                  ft_curve_sample(height, n, at + reach);

    fall[k] = bend / (seconds * seconds) / (GRAVITY * trace->leg_length);
  }
  return fall;
}

/* From an end of a fall, follows the lowest point down to where it settles. */
static int
find_footfall(const FtTrace *trace, double seconds, int from, int step)
{
  double drop_per_frame = SETTLED_SPEED * trace->leg_length / trace->rate;
  double most = fmax(seconds * trace->rate, 1);
  double lowest = INFINITY;
  int footfall = from;

  for (int i = 0, k = from; i <= most && k >= 0 && k < trace->n_frames; i++, k += step) {
    double height = trace->clearance[k] + i * drop_per_frame;

    if (height < lowest) {
      lowest = height;
      footfall = k;
    }
  }
  return footfall;
}

/* The line under a flight. Where the clip starts or ends in the air, it is level. */
static double
get_floor_under(const FtTrace *trace, FtRun flight, int k)
{
  int before = flight.first - 1;
  int after = flight.last + 1;

  if (before < 0 && after >= trace->n_frames)
    return fmin(trace->clearance[flight.first], trace->clearance[flight.last]);
  if (before < 0 || after >= trace->n_frames)
    return trace->clearance[before < 0 ? after : before];
  return trace->clearance[before] +
         (trace->clearance[after] - trace->clearance[before]) * (k - before) / (after - before);
}

static void
mark_flight(const FtTrace *trace, const Rule *rule, FtRun fall, guint8 *in_flight)
{
  int last = trace->n_frames - 1;
  int take_off = find_footfall(trace, rule->push_seconds, fall.first, -1);
  int landing = find_footfall(trace, rule->push_seconds, fall.last, 1);
  double step = trace->clearance[landing] - trace->clearance[take_off];

  /* In a somersault, swinging limbs hide part of the fall, and one end is left high in the air. */
  if (step > MID_AIR * trace->leg_length)
    landing = find_footfall(trace, rule->push_seconds, landing, 1);
  if (step < -MID_AIR * trace->leg_length)
    take_off = find_footfall(trace, rule->push_seconds, take_off, -1);
  step = trace->clearance[landing] - trace->clearance[take_off];

  double least = rule->height * trace->leg_length;
  FtRun flight = {take_off == 0 && step < -least ? 0 : take_off + 1,
                  landing == last && step > least ? last : landing - 1};
  double height = 0;

  for (int k = flight.first; k <= flight.last; k++)
    height = fmax(height, trace->clearance[k] - get_floor_under(trace, flight, k));
  if (height > least && fabs(step) < GLITCH * trace->leg_length)
    memset(in_flight + flight.first, TRUE, flight.last - flight.first + 1);
}

static void
apply_rule(const FtTrace *trace, const Rule *rule, guint8 *in_flight)
{
  int n = trace->n_frames;
  g_autofree double *fall = measure_fall(trace, rule);
  g_autofree guint8 *falling = g_new(guint8, n);

  for (int k = 0; k < n; k++)
    falling[k] = fall[k] > rule->gravity;
  for (FtRun run = FT_RUN_START; ft_run_next(&run, falling, n);) {
    gboolean is_known = rule->is_fallback && in_flight[run.first + (run.last - run.first) / 2];

    if (!is_known &&
        ft_curve_get_time_beyond(fall, n, run, rule->gravity) >= rule->fall_seconds * trace->rate)
      mark_flight(trace, rule, run, in_flight);
  }
}

/* A hop may be too low to break a contact. A foot that is planted any higher was said to be. */
static gboolean
is_overruled(const FtTrace *trace, FtRun flight)
{
  double height = FT_PLANTED_HEIGHT * trace->leg_length;
  gboolean is_planted = FALSE;

  for (int k = flight.first; k <= flight.last; k++) {
    double rise = trace->clearance[k] - get_floor_under(trace, flight, k);

    if (rise > height) {
      height = rise;
      is_planted = trace->is_planted[k];
    }
  }
  return is_planted;
}

static void
find_flights(const FtTrace *trace, guint8 *in_flight, double *footing)
{
  int n = trace->n_frames;

  for (int k = 0; k < n; k++) {
    in_flight[k] = FALSE;
    footing[k] = trace->clearance[k];
  }
  for (size_t i = 0; i < G_N_ELEMENTS(rules) && n >= 3; i++)
    apply_rule(trace, &rules[i], in_flight);
  for (FtRun flight = FT_RUN_START; ft_run_next(&flight, in_flight, n);) {
    if (is_overruled(trace, flight)) {
      memset(in_flight + flight.first, FALSE, flight.last - flight.first + 1);
      continue;
    }
    for (int k = flight.first; k <= flight.last; k++)
      footing[k] = fmin(footing[k], get_floor_under(trace, flight, k));
  }
}

/* A flight may straddle a cycle's seam, so the cycle is judged between two copies of itself. */
static void
find_flights_in_cycle(const FtTrace *trace, guint8 *in_flight, double *footing)
{
  int period = trace->n_frames - 1;
  gsize n = 3 * (gsize)period + 1;
  g_autofree double *curves = g_new0(double, 3 * n);
  g_autofree guint8 *flags = g_new0(guint8, 2 * n);
  FtTrace thrice = {.n_frames = (int)n,
                    .rate = trace->rate,
                    .leg_length = trace->leg_length,
                    .clearance = curves,
                    .is_planted = flags + n,
                    .mass_height = curves + n};

  for (gsize k = 0; k < n; k++) {
    thrice.clearance[k] = trace->clearance[k % period];
    thrice.is_planted[k] = trace->is_planted[k % period];
    thrice.mass_height[k] = trace->mass_height[k % period];
  }
  find_flights(&thrice, flags, curves + 2 * n);
  for (int k = 0; k <= period; k++) {
    in_flight[k] = flags[period + k % period];
    footing[k] = curves[2 * n + period + k % period];
  }
}

void
ft_flights_find(const FtTrace *trace, guint8 *in_flight, double *footing)
{
  (trace->is_cycle ? find_flights_in_cycle : find_flights)(trace, in_flight, footing);
}
