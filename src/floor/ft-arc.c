#include "ft-arc.h"

#include "ft-flight.h"

#define SINKING_SPEED 0.5
/* No jump is pulled down this many times harder than gravity. */
#define JOLT 4.0

/* Whether the lower foot stays behind while the hips go on, as it does only on something. */
static gboolean
is_stepping(const FtSearch *self, int at)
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
walks_on_air(const FtSearch *self, FtRun flight, double height)
{
  int n_high = 0, n_stepping = 0;

  for (int k = flight.first; k <= flight.last; k++) {
    if (ft_search_get_rise(self, flight, k) > height / 2) {
      n_high++;
      n_stepping += is_stepping(self, k);
    }
  }
  return 3 * n_stepping > n_high && n_stepping > fmax(0.1 * self->rate, 1);
}

/* Whether a foot keeps its place all through a fall, as on a stair that is taken briskly. */
static gboolean
is_borne(const FtSearch *self, FtRun fall)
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
measure_push(const FtSearch *self, int end, int step, int length)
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
is_climbed(const FtSearch *self, FtRun flight, double height)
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
is_leap(const FtSearch *self, double slowness, FtRun flight, double height)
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
  if (slowness <= 2 && height > 2 * FT_MID_AIR * self->leg)
    return TRUE;

  double before = measure_push(self, first, -1, 4 * quarter);
  double after = measure_push(self, last, 1, 4 * quarter);
  double least = fmin(0.3 * height, 0.06 * self->leg);

  return height > FT_MID_AIR * self->leg ? fmax(before, after) > least
                                         : fmin(before, after) > least;
}

/* Whether a flight whose ends are `step` apart is a leap down from something, or up to it. That
 * is no jolt of the recording, and its lower end is on something too. */
static gboolean
is_drop(const FtSearch *self, FtRun flight, double step)
{
  int reach = (int)ceil(FT_MOMENT_SECONDS * self->rate);
  int low = CLAMP(step < 0 ? flight.last + 1 : flight.first - 1, 0, self->n - 1);
  int beyond = CLAMP(low + (step < 0 ? 2 : -2) * reach, 0, self->n - 1);

  return ft_curve_get_sharpest_crest(self->mass, self->n, flight, reach) * pow(self->rate, 2) <
             JOLT * FT_GRAVITY * self->leg &&
         self->lowest[low] - self->lowest[beyond] <
             SINKING_SPEED * self->leg * 2 * reach / self->rate;
}

gboolean
ft_arc_is_flown(const FtSearch *search, const FtArc *arc)
{
  return (arc->slowness == 1 || is_leap(search, arc->slowness, arc->flight, arc->height)) &&
         (fabs(arc->step) < arc->height || is_drop(search, arc->flight, arc->step)) &&
         !is_borne(search, arc->fall) && !walks_on_air(search, arc->flight, arc->height);
}
