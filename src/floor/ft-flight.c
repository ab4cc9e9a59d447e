#include "ft-flight.h"

#include "ft-arc.h"
#include "ft-pinned.h"

#include <string.h>

/* Lengths are in legs of the avatar that the hips move for, and times in the source's seconds. */

/* Take-off and landing lie where the lowest point moves slower than this. */
#define SETTLED_SPEED 0.1
/* The most from take-off to the fall, and from the fall to landing. */
#define PUSH_SECONDS 0.3
#define GLITCH 5.0
/* A toe that keeps within this of its place for so long is standing on something. */
#define STILL_REACH 0.025
#define STILL_SECONDS 0.25
#define SAMPLES_A_SECOND 50

/* A flight is a fall of the centre of mass, around which the lowest point leaves the floor. */
typedef struct {
  double gravity;      /* The least share of it. */
  double fall_seconds; /* The least time at that. */
  double blur_seconds; /* The time over which acceleration is measured. */
  double height;       /* The least rise of the lowest point. */
  double slowness;     /* How many times longer all of it takes. */
} Rule;

static const Rule rules[] = {
    /* Real jumps, and the strides of a run. */
    {0.45, 0.06, 0.04, 0.012, 1},
    /* The same when keys are few and joined by straight lines. */
    {0.35, 0.08, 0.08, 0.03, 1},
    /* Jumps that were animated by hand, or saved in slow motion. */
    {0.45, 0.06, 0.04, 0.03, 2},
    {0.45, 0.06, 0.04, 0.03, 4},
    {0.45, 0.06, 0.04, 0.03, 10},
};

/* Downward acceleration as a share of gravity, in every `stride`-th frame. */
static double *
measure_fall(const FtSearch *self, const Rule *rule, int stride, int n)
{
  double rate = self->rate * rule->slowness / stride;
  g_autofree double *height = g_new(double, n);
  double *fall = g_new(double, n);
  int reach = CLAMP((int)round(rule->blur_seconds * rate), 1, (n - 1) / 2);
  double unit = pow(reach / rate, 2) * FT_GRAVITY * self->leg;

  for (int i = 0; i < n; i++)
    height[i] = self->mass[(gsize)i * stride];
  ft_curve_smooth(height, n, rule->blur_seconds / 2 * rate, FALSE);
  for (int i = 0; i < n; i++) {
    int at = CLAMP(i, reach, n - 1 - reach);

    fall[i] = (2 * height[at] - height[at - reach] - height[at + reach]) / unit;
  }
  return fall;
}

/* From an end of a fall, follows the lowest point down to where it settles. */
static int
find_footfall(const FtSearch *self, const Rule *rule, int from, int step)
{
  double rate = self->rate * rule->slowness;
  double drop_per_frame = SETTLED_SPEED * self->leg / rate;
  double most = fmax(PUSH_SECONDS * rate, 1);
  double lowest = INFINITY;
  int footfall = from;

  for (int i = 0, k = from; i <= most && k >= 0 && k < self->n; i++, k += step) {
    double height = self->lowest[k] + i * drop_per_frame;

    if (height < lowest) {
      lowest = height;
      footfall = k;
    }
  }
  return footfall;
}

static int
find_top(const FtSearch *self, FtRun flight)
{
  double before = ft_curve_get_chord(self->lowest, self->n, flight, flight.first);
  double slope = ft_curve_get_chord(self->lowest, self->n, flight, flight.first + 1) - before;
  double most = -INFINITY;
  int top = flight.first;

  for (int k = flight.first; k <= flight.last; k++) {
    double height = self->lowest[k] - slope * (k - flight.first);

    top = height > most ? k : top;
    most = MAX(most, height);
  }
  return top;
}

static void
mark_flight(const FtSearch *self, const Rule *rule, FtRun fall)
{
  int take_off = find_footfall(self, rule, fall.first, -1);
  int landing = find_footfall(self, rule, fall.last, 1);
  double step = self->lowest[landing] - self->lowest[take_off];

  /* In a somersault, swinging limbs hide part of the fall, and one end is left high in the air. */
  if (step > FT_MID_AIR * self->leg)
    landing = find_footfall(self, rule, landing, 1);
  if (step < -FT_MID_AIR * self->leg)
    take_off = find_footfall(self, rule, take_off, -1);
  step = self->lowest[landing] - self->lowest[take_off];

  double least = rule->height * self->leg;
  FtRun flight = {take_off == 0 && step < -least ? 0 : take_off + 1,
                  landing == self->n - 1 && step > least ? landing : landing - 1};

  if (flight.first > flight.last || fabs(step) > GLITCH * self->leg)
    return;

  double height = ft_search_get_rise(self, flight, find_top(self, flight));

  if (height > least &&
      ft_arc_is_flown(self, &(FtArc){fall, flight, height, step, rule->slowness})) {
    memset(self->in_flight + flight.first, TRUE, flight.last - flight.first + 1);
    g_array_append_vals(self->footfalls, (int[]){take_off, landing}, 2);
  }
}

static void
apply_rule(const FtSearch *self, const Rule *rule)
{
  int stride = (int)CLAMP(self->rate * rule->slowness / SAMPLES_A_SECOND, 1, self->n);
  int n = (self->n - 1) / stride + 1;

  if (n < 3)
    return;

  g_autofree double *fall = measure_fall(self, rule, stride, n);
  g_autofree guint8 *falling = g_new(guint8, n);
  double least = rule->fall_seconds * self->rate * rule->slowness / stride;

  for (int i = 0; i < n; i++)
    falling[i] = fall[i] > rule->gravity;
  for (FtRun run = FT_RUN_START; ft_run_next(&run, falling, n);) {
    FtRun frames = {run.first * stride, run.last * stride};
    gboolean is_known = rule->slowness > 1 && self->in_flight[ft_run_get_middle(frames)];

    if (!is_known && ft_curve_get_time_beyond(fall, n, run, rule->gravity) >= least)
      mark_flight(self, rule, frames);
  }
}

/* A body that plunges through the floor and comes back seems to land down there. A real landing so
 * far below the rest of a clip is followed by a stand. */
static gboolean
touches_nothing(const FtSearch *self, int end, int step, double usual)
{
  double length = 0.25 * self->rate;

  if (end < 0 || end >= self->n || self->lowest[end] > usual - FT_MID_AIR * self->leg)
    return FALSE;
  for (int i = 0, k = end; i < length && k >= 0 && k < self->n; i++, k += step) {
    if (self->lowest[k] - self->lowest[end] > FT_MID_AIR * self->leg)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_lopsided(const FtSearch *self, FtRun flight)
{
  return flight.first == 0 || flight.last == self->n - 1 ||
         fabs(self->lowest[flight.first - 1] - self->lowest[flight.last + 1]) >
             2 * FT_MID_AIR * self->leg;
}

/* A hop may be too low to break a contact. A foot that is planted any higher was said to be. */
static gboolean
is_overruled(const FtSearch *self, FtRun flight, const FtContacts *contacts)
{
  int top = find_top(self, flight);
  int frame = self->trace->stage->first_frame + top % self->period;

  return ft_search_get_rise(self, flight, top) > FT_PLANTED_HEIGHT * self->trace->leg_length &&
         (ft_contacts_is_planted(contacts, FT_LEFT, frame) ||
          ft_contacts_is_planted(contacts, FT_RIGHT, frame));
}

/* On stairs the lowest point rises without a jump, and hips that bob can seem to fall meanwhile. */
static gboolean
keeps_still(const FtSearch *self, FtRun flight, FtSide side)
{
  const FtPath *toe = &self->trace->feet[side][FT_TOE];
  int margin = (flight.last - flight.first) / 6;

  if (!self->trace->has_feet || flight.last - flight.first + 1 < STILL_SECONDS * self->rate)
    return FALSE;

  FtVec3 middle = ft_path_get(toe, ft_run_get_middle(flight) % self->period);

  for (int k = flight.first + margin; k <= flight.last - margin; k++) {
    if (ft_vec3_distance(ft_path_get(toe, k % self->period), middle) >
        STILL_REACH / 2 * self->trace->leg_length)
      return FALSE;
  }
  return fabs(ft_path_get(toe, flight.last % self->period).y -
              ft_path_get(toe, flight.first % self->period).y) <
             STILL_REACH * self->trace->leg_length &&
         fabs(self->lowest[flight.last] - self->lowest[flight.first]) >
             STILL_REACH * self->trace->leg_length;
}

/* Rules may differ by a frame on where a stride lands, and so join it to the next. */
static void
part_strides(const FtSearch *self)
{
  g_autofree guint8 *is_footfall = g_new0(guint8, self->n);
  int reach = (int)ceil(FT_MOMENT_SECONDS * self->rate);

  for (guint i = 0; i < self->footfalls->len; i++)
    is_footfall[g_array_index(self->footfalls, int, i)] = TRUE;
  for (FtRun flight = FT_RUN_START; ft_run_next(&flight, self->in_flight, self->n);) {
    for (int k = flight.first + 1; k < flight.last; k++) {
      double beside = fmin(self->lowest[MAX(k - reach, flight.first)],
                           self->lowest[MIN(k + reach, flight.last)]);

      if (is_footfall[k] && ft_search_get_rise(self, flight, k) < FT_MID_AIR * self->leg &&
          self->lowest[k] <= beside + 0.01 * self->leg)
        self->in_flight[k] = FALSE;
    }
  }
}

static void
search(const FtSearch *self, const FtContacts *contacts)
{
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
    apply_rule(self, &rules[i]);
  part_strides(self);

  double usual = ft_curve_get_quantile(self->lowest, (FtRun){0, self->n - 1}, 0.35);

  for (FtRun flight = FT_RUN_START; ft_run_next(&flight, self->in_flight, self->n);) {
    if ((is_lopsided(self, flight) && (touches_nothing(self, flight.first - 1, -1, usual) ||
                                       touches_nothing(self, flight.last + 1, 1, usual))) ||
        keeps_still(self, flight, FT_LEFT) || keeps_still(self, flight, FT_RIGHT) ||
        (contacts != NULL && is_overruled(self, flight, contacts)))
      memset(self->in_flight + flight.first, FALSE, flight.last - flight.first + 1);
  }
}

static void
search_cycle(const FtSearch *self, const FtContacts *contacts)
{
  int period = self->n - 1;
  gsize n = 3 * (gsize)period + 1;
  g_autofree double *curves = g_new(double, 2 * n);
  g_autofree guint8 *flags = g_new0(guint8, n);

  for (gsize k = 0; k < n; k++) {
    curves[k] = self->lowest[k % period];
    curves[n + k] = self->mass[k % period];
  }
  search(&(FtSearch){self->trace, (int)n, period, curves, curves + n, self->rate, self->leg, flags,
                     self->footfalls},
         contacts);
  for (int k = 0; k <= period; k++)
    self->in_flight[k] = flags[period + k % period];
}

guint8 *
ft_flights_find(const FtTrace *trace, const FtContacts *contacts)
{
  const FtClipInfo *info = ft_clip_get_info(trace->stage->clip);
  g_autoptr(GArray) footfalls = g_array_new(FALSE, FALSE, sizeof(int));
  FtSearch self = {trace,
                   trace->n_frames,
                   trace->n_frames,
                   trace->lowest_flesh,
                   trace->mass_height,
                   trace->source_rate,
                   trace->leg_length * info->made_for / trace->stage->avatar.size,
                   g_new0(guint8, trace->n_frames + 1),
                   footfalls};

  if (self.n >= 3)
    (trace->is_cycle ? search_cycle : search)(&self, contacts);
  if (trace->is_pinned)
    ft_pinned_mark_strides(trace, self.in_flight);
  return self.in_flight;
}
