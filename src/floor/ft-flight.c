#include "ft-flight.h"

#include "ft-pinned.h"

#include <string.h>

/* Lengths are in legs of the avatar that the hips move for, and times in the source's seconds. */

/* Take-off and landing lie where the lowest point moves slower than this. */
#define SETTLED_SPEED 0.1
#define SINKING_SPEED 0.5
/* The most from take-off to the fall, and from the fall to landing. */
#define PUSH_SECONDS 0.3
/* Between the heights of take-off and landing. */
#define MID_AIR 0.15
#define GLITCH 5.0
/* No jump is pulled down this many times harder than gravity. */
#define JOLT 4.0
#define MOMENT_SECONDS 0.025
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

/* The trace's curves. A flight may straddle a cycle's seam, so a cycle has them three times. */
typedef struct {
  const FtTrace *trace;
  int n, period;
  const double *lowest, *mass;
  double rate, leg;
  guint8 *in_flight;
  GArray *footfalls; /* Of int: each take-off and landing. */
} Search;

/* Downward acceleration as a share of gravity, in every `stride`-th frame. */
static double *
measure_fall(const Search *self, const Rule *rule, int stride, int n)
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
find_footfall(const Search *self, const Rule *rule, int from, int step)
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

static double
get_rise(const Search *self, FtRun flight, int k)
{
  return self->lowest[k] - ft_curve_get_chord(self->lowest, self->n, flight, k);
}

static int
find_top(const Search *self, FtRun flight)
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

/* Whether the lower foot stays behind while the hips go on, as it does only on something. */
static gboolean
is_stepping(const Search *self, int at)
{
  const FtTrace *trace = self->trace;
  int k = at % self->period;
  FtSide side =
      ft_trace_get_height(trace, FT_ON_LEFT, k) < ft_trace_get_height(trace, FT_ON_RIGHT, k)
          ? FT_LEFT
          : FT_RIGHT;
  double hips = ft_vec3_length(ft_trace_get_velocity(trace, &trace->hips, k));
  double foot =
      ft_vec3_length(ft_trace_get_velocity(trace, ft_trace_get_low_end(trace, side, k), k));

  return trace->has_feet && hips * self->rate / trace->rate > 0.4 * self->leg && foot < 0.25 * hips;
}

static gboolean
walks_on_air(const Search *self, FtRun flight, double height)
{
  int n_high = 0, n_stepping = 0;

  for (int k = flight.first; k <= flight.last; k++) {
    if (get_rise(self, flight, k) > height / 2) {
      n_high++;
      n_stepping += is_stepping(self, k);
    }
  }
  return 3 * n_stepping > n_high && n_stepping > fmax(0.1 * self->rate, 1);
}

/* Whether a foot keeps its place all through a fall, as on a stair that is taken briskly. */
static gboolean
is_borne(const Search *self, FtRun fall)
{
  const FtTrace *trace = self->trace;
  double hips = 0, feet[2] = {0};

  for (int k = MAX(fall.first - 1, 0); k <= MIN(fall.last, self->n - 2); k++) {
    int from = k % self->period;

    hips += ft_vec3_distance(ft_path_get(&trace->hips, from), ft_path_get(&trace->hips, from + 1));
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      const FtPath *toe = &trace->feet[side][FT_TOE];

      feet[side] += ft_vec3_distance(ft_path_get(toe, from), ft_path_get(toe, from + 1));
    }
  }
  return trace->has_feet && MIN(feet[FT_LEFT], feet[FT_RIGHT]) < 0.2 * hips;
}

/* How far the centre of mass is raised over the lowest point, in the run-up to one end of a flight.
 */
static double
measure_push(const Search *self, int end, int step, int length)
{
  double stretch = self->mass[end] - self->lowest[end];
  double push = 0;

  for (int i = 0, k = end; i <= length && k >= 0 && k < self->n; i++, k += step) {
    stretch = fmax(stretch, self->mass[k] - self->lowest[k]);
    push = fmax(push, stretch - (self->mass[k] - self->lowest[k]));
  }
  return push;
}

/* Whether the body is raised or let down on a foot that keeps still high up, as on a ladder. */
static gboolean
is_climbed(const Search *self, FtRun flight, double height)
{
  const FtTrace *trace = self->trace;
  int width = MAX((flight.last - flight.first) / 12, 1);
  int n_climbed = 0;

  for (int k = flight.first; k + width <= flight.last && trace->has_feet; k += width) {
    double rise = fabs(self->mass[k + width] - self->mass[k]);

    for (FtBearer foot = FT_ON_LEFT; foot <= FT_ON_RIGHT; foot++) {
      FtVec3 from = ft_trace_get_place(trace, foot, k % self->period);
      FtVec3 to = ft_trace_get_place(trace, foot, (k + width) % self->period);

      n_climbed += rise > 0.1 * height && ft_vec3_distance(from, to) < 0.4 * rise &&
                   from.y - ft_curve_get_chord(self->lowest, self->n, flight, k) > 0.25 * height;
    }
  }
  return n_climbed > 1;
}

/* A weak gravity proves nothing, since any drift has crests. But at any pace a jump is a parabola,
 * which the legs push into and then take up. */
static gboolean
is_leap(const Search *self, const Rule *rule, FtRun flight, double height)
{
  int quarter = (flight.last - flight.first + 2) / 4;
  int first = flight.first + quarter / 2, last = flight.last - quarter / 2;
  int middle = first + (last - first) / 2;
  FtRun inner = {first + 1, last - 1};
  double bulge = self->mass[middle] - ft_curve_get_chord(self->mass, self->n, inner, middle);

  /* Legs that are drawn up under still hips raise the centre of mass too. */
  const double *hips = self->trace->hips.y;
  double carried =
      hips[middle % self->period] - (hips[first % self->period] + hips[last % self->period]) / 2;

  if (last - first < 2 || bulge <= 0 || carried < 0.3 * bulge)
    return FALSE;
  for (int k = first; k <= last; k++) {
    double arc = bulge * (k - first) * (last - k) / ((double)(middle - first) * (last - middle));

    if (fabs(self->mass[k] - ft_curve_get_chord(self->mass, self->n, inner, k) - arc) >
        0.2 * bulge + 0.003 * self->leg)
      return FALSE;
  }
  if (is_climbed(self, flight, height))
    return FALSE;
  /* An animator may leave out the push, and no drift is both so high and so quick. */
  if (rule->slowness <= 2 && height > 2 * MID_AIR * self->leg)
    return TRUE;

  double before = measure_push(self, first, -1, 4 * quarter);
  double after = measure_push(self, last, 1, 4 * quarter);
  double least = fmin(0.3 * height, 0.06 * self->leg);

  return height > MID_AIR * self->leg ? fmax(before, after) > least : fmin(before, after) > least;
}

/* Whether a flight whose ends are `step` apart is a leap down from something, or up to it. That
 * is no jolt of the recording, and its lower end is on something too. */
static gboolean
is_drop(const Search *self, FtRun flight, double step)
{
  int reach = (int)ceil(MOMENT_SECONDS * self->rate);
  int low = CLAMP(step < 0 ? flight.last + 1 : flight.first - 1, 0, self->n - 1);
  int beyond = CLAMP(low + (step < 0 ? 2 : -2) * reach, 0, self->n - 1);

  return ft_curve_get_sharpest_crest(self->mass, self->n, flight, reach) * pow(self->rate, 2) <
             JOLT * FT_GRAVITY * self->leg &&
         self->lowest[low] - self->lowest[beyond] <
             SINKING_SPEED * self->leg * 2 * reach / self->rate;
}

static void
mark_flight(const Search *self, const Rule *rule, FtRun fall)
{
  int take_off = find_footfall(self, rule, fall.first, -1);
  int landing = find_footfall(self, rule, fall.last, 1);
  double step = self->lowest[landing] - self->lowest[take_off];

  /* In a somersault, swinging limbs hide part of the fall, and one end is left high in the air. */
  if (step > MID_AIR * self->leg)
    landing = find_footfall(self, rule, landing, 1);
  if (step < -MID_AIR * self->leg)
    take_off = find_footfall(self, rule, take_off, -1);
  step = self->lowest[landing] - self->lowest[take_off];

  double least = rule->height * self->leg;
  FtRun flight = {take_off == 0 && step < -least ? 0 : take_off + 1,
                  landing == self->n - 1 && step > least ? landing : landing - 1};

  if (flight.first > flight.last || fabs(step) > GLITCH * self->leg)
    return;

  double height = get_rise(self, flight, find_top(self, flight));

  if (height > least && (rule->slowness == 1 || is_leap(self, rule, flight, height)) &&
      (fabs(step) < height || is_drop(self, flight, step)) && !is_borne(self, fall) &&
      !walks_on_air(self, flight, height)) {
    memset(self->in_flight + flight.first, TRUE, flight.last - flight.first + 1);
    g_array_append_vals(self->footfalls, (int[]){take_off, landing}, 2);
  }
}

static void
apply_rule(const Search *self, const Rule *rule)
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
    gboolean is_known =
        rule->slowness > 1 && self->in_flight[frames.first + (frames.last - frames.first) / 2];

    if (!is_known && ft_curve_get_time_beyond(fall, n, run, rule->gravity) >= least)
      mark_flight(self, rule, frames);
  }
}

/* A body that plunges through the floor and comes back seems to land down there. A real landing so
 * far below the rest of a clip is followed by a stand. */
static gboolean
touches_nothing(const Search *self, int end, int step, double usual)
{
  double length = 0.25 * self->rate;

  if (end < 0 || end >= self->n || self->lowest[end] > usual - MID_AIR * self->leg)
    return FALSE;
  for (int i = 0, k = end; i < length && k >= 0 && k < self->n; i++, k += step) {
    if (self->lowest[k] - self->lowest[end] > MID_AIR * self->leg)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_lopsided(const Search *self, FtRun flight)
{
  return flight.first == 0 || flight.last == self->n - 1 ||
         fabs(self->lowest[flight.first - 1] - self->lowest[flight.last + 1]) >
             2 * MID_AIR * self->leg;
}

/* A hop may be too low to break a contact. A foot that is planted any higher was said to be. */
static gboolean
is_overruled(const Search *self, FtRun flight, const FtContacts *contacts)
{
  int top = find_top(self, flight);
  int frame = self->trace->stage->first_frame + top % self->period;

  return get_rise(self, flight, top) > FT_PLANTED_HEIGHT * self->trace->leg_length &&
         (ft_contacts_is_planted(contacts, FT_LEFT, frame) ||
          ft_contacts_is_planted(contacts, FT_RIGHT, frame));
}

/* Rules may differ by a frame on where a stride lands, and so join it to the next. */
static void
part_strides(const Search *self)
{
  g_autofree guint8 *is_footfall = g_new0(guint8, self->n);
  int reach = (int)ceil(MOMENT_SECONDS * self->rate);

  for (guint i = 0; i < self->footfalls->len; i++)
    is_footfall[g_array_index(self->footfalls, int, i)] = TRUE;
  for (FtRun flight = FT_RUN_START; ft_run_next(&flight, self->in_flight, self->n);) {
    for (int k = flight.first + 1; k < flight.last; k++) {
      double beside = fmin(self->lowest[MAX(k - reach, flight.first)],
                           self->lowest[MIN(k + reach, flight.last)]);

      if (is_footfall[k] && get_rise(self, flight, k) < MID_AIR * self->leg &&
          self->lowest[k] <= beside + 0.01 * self->leg)
        self->in_flight[k] = FALSE;
    }
  }
}

static void
search(const Search *self, const FtContacts *contacts)
{
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
    apply_rule(self, &rules[i]);
  part_strides(self);

  double usual = ft_curve_get_quantile(self->lowest, (FtRun){0, self->n - 1}, 0.35);

  for (FtRun flight = FT_RUN_START; ft_run_next(&flight, self->in_flight, self->n);) {
    if ((is_lopsided(self, flight) && (touches_nothing(self, flight.first - 1, -1, usual) ||
                                       touches_nothing(self, flight.last + 1, 1, usual))) ||
        (contacts != NULL && is_overruled(self, flight, contacts)))
      memset(self->in_flight + flight.first, FALSE, flight.last - flight.first + 1);
  }
}

static void
search_cycle(const Search *self, const FtContacts *contacts)
{
  int period = self->n - 1;
  gsize n = 3 * (gsize)period + 1;
  g_autofree double *curves = g_new(double, 2 * n);
  g_autofree guint8 *flags = g_new0(guint8, n);

  for (gsize k = 0; k < n; k++) {
    curves[k] = self->lowest[k % period];
    curves[n + k] = self->mass[k % period];
  }
  search(&(Search){self->trace, (int)n, period, curves, curves + n, self->rate, self->leg, flags,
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
  Search self = {trace,
                 trace->n_frames,
                 trace->n_frames,
                 trace->lowest,
                 trace->mass_height,
                 trace->source_rate,
                 trace->leg_length * info->made_for / trace->stage->avatar.size,
                 g_new0(guint8, trace->n_frames + 1),
                 footfalls};

  if (self.n >= 3)
    (trace->is_cycle ? search_cycle : search)(&self, contacts);
  if (ft_hips_are_pinned(trace))
    ft_pinned_mark_strides(trace, self.in_flight);
  return self.in_flight;
}
