#include "ft-footing.h"

#include "ft-rest.h"

#include <string.h>

/* Lengths are in legs. */
#define ON_GROUND 0.025
#define TREAD_BAND 0.075
#define HIGHEST_STEP 0.3
#define STEP_SECONDS 0.7

static double
get_plane_gap(const FtTrace *trace, const FtGround *ground, int k)
{
  double gap = INFINITY;

  for (FtBearer bearer = 0; bearer < FT_N_BEARERS; bearer++)
    gap = fmin(gap, ft_trace_get_height_over(trace, bearer, k, ground->slope));
  return gap - ground->height;
}

static FtRun
get_indices(const FtTrace *trace, const FtTread *tread)
{
  int offset = trace->stage->first_frame;

  return (FtRun){CLAMP(tread->frames.first - offset, 0, trace->n_frames - 1),
                 CLAMP(tread->frames.last - offset, 0, trace->n_frames - 1)};
}

/* How far above a tread whatever stands on it is. */
static double
get_error(const FtTrace *trace, const FtTread *tread, int k)
{
  gboolean is_foot = trace->has_feet && tread->side != FT_CENTRE;

  return ft_trace_get_height(trace, is_foot ? (FtBearer)tread->side : FT_ON_BODY, k) -
         tread->centre.y;
}

/* A foot on its way between two treads is often the lowest point, and the base goes with it. */
static void
cross_step(const FtTrace *trace, const FtTread *from, const FtTread *to, double *base)
{
  int first = get_indices(trace, from).last, last = get_indices(trace, to).first;
  double before = get_error(trace, from, first), after = get_error(trace, to, last);
  double top = fmax(from->centre.y, to->centre.y);
  gboolean is_floor = from->centre.y == 0 && to->centre.y == 0;

  for (int k = first + 1; k < last; k++) {
    double error = before + (after - before) * (k - first) / (last - first);
    gboolean is_near = MIN(k - first, last - k) < STEP_SECONDS * trace->source_rate;

    base[k] = is_floor && !is_near ? 0 : fmin(trace->lowest[k] - error, top);
  }
}

/* A clip may begin or end in the middle of a step. */
static void
run_off(const FtTrace *trace, const FtTread *tread, int from, int step, double *base)
{
  int n_left = step > 0 ? trace->n_frames - 1 - from : from;
  double reach = n_left < STEP_SECONDS * trace->source_rate ? HIGHEST_STEP * trace->leg_length : 0;
  double error = get_error(trace, tread, from);

  for (int k = from + step; k >= 0 && k < trace->n_frames; k += step)
    base[k] = CLAMP(trace->lowest[k] - error, tread->centre.y - reach, tread->centre.y + reach);
}

static void
follow_treads(const FtTrace *trace, const FtGround *ground, double *base)
{
  const FtTread *first = ground->treads, *last = &ground->treads[ground->n_treads - 1];

  run_off(trace, first, get_indices(trace, first).first, -1, base);
  run_off(trace, last, get_indices(trace, last).last, 1, base);
  for (const FtTread *tread = first; tread <= last; tread++) {
    FtRun run = get_indices(trace, tread);

    for (int k = run.first; k <= run.last; k++)
      base[k] = trace->lowest[k] - get_error(trace, tread, k);
    if (tread < last)
      cross_step(trace, tread, tread + 1, base);
  }
}

static void
find_base(const FtTrace *trace, const FtGround *ground, double *base)
{
  gboolean is_level = ft_vec3_length(ground->slope) == 0;

  for (int k = 0; k < trace->n_frames; k++)
    base[k] = is_level ? ground->height : trace->lowest[k] - get_plane_gap(trace, ground, k);
  if (ground->n_treads > 0 && trace->n_frames > 0)
    follow_treads(trace, ground, base);
}

/* In a cycle, one that straddles the seam runs from the last take-off to the first landing. */
static void
cut_off(const FtTrace *trace, const guint8 *is_aloft, double *footing)
{
  int n = trace->n_frames;
  int head = 0, tail = n - 1;

  while (head < n && is_aloft[head])
    head++;
  while (tail > head && is_aloft[tail])
    tail--;
  for (FtRun run = FT_RUN_START; ft_run_next(&run, is_aloft, n);) {
    gboolean wraps = trace->is_cycle && head < n && (run.first == 0 || run.last == n - 1);
    double from = wraps ? footing[tail] : ft_curve_get_chord(footing, n, run, run.first - 1);
    double to = wraps ? footing[head] : ft_curve_get_chord(footing, n, run, run.last + 1);
    int start = wraps && run.first == 0 ? tail - (n - 1) : run.first - 1;
    int length = wraps ? head + n - 1 - tail : run.last - run.first + 2;

    for (int k = run.first; k <= run.last; k++)
      footing[k] = fmin(footing[k], from + (to - from) * (k - start) / length);
  }
}

/* A body that stands on the ground at one end of its clip, and plunges through it, is not landing.
 */
static void
drop_plunges(const FtTrace *trace, const double *base, guint8 *in_flight)
{
  int last = trace->n_frames - 1;

  for (FtRun run = FT_RUN_START; ft_run_next(&run, in_flight, trace->n_frames);) {
    int end = run.first == 0 ? 0 : last;
    double landing = ft_curve_get_chord(trace->lowest, trace->n_frames, run, end);

    if ((run.first == 0 || run.last == last) && !trace->is_cycle &&
        trace->lowest[end] - landing > 2 * ON_GROUND * trace->leg_length &&
        fabs(trace->lowest[end] - base[end]) < ON_GROUND * trace->leg_length)
      memset(in_flight + run.first, FALSE, run.last - run.first + 1);
  }
}

void
ft_footing_measure(const FtTrace *trace, const GArray *stances, const double *rises,
                   FtAnalysis *analysis)
{
  int n = trace->n_frames;

  find_base(trace, analysis->ground, analysis->base);
  drop_plunges(trace, analysis->base, analysis->in_flight);

  g_autofree guint8 *is_aloft =
      rises == NULL ? g_memdup2(analysis->in_flight, n + 1) : g_new0(guint8, n + 1);

  for (int k = 0; k < n; k++) {
    analysis->clearance[k] = trace->exact_lowest[k] - analysis->base[k];
    analysis->footing[k] = trace->lowest[k] - analysis->base[k] - (rises != NULL ? rises[k] : 0);
  }
  memset(analysis->on_body, FALSE, n);
  for (guint i = 0; i < stances->len; i++) {
    const FtStance *stance = &g_array_index(stances, FtStance, i);

    memset(analysis->on_body + stance->frames.first, stance->bearer == FT_ON_BODY,
           stance->frames.last - stance->frames.first + 1);
  }
  if (trace->has_feet && n > 0) {
    ft_rests_bear_weight(trace, analysis);
    ft_rests_mark_held_up(trace, analysis->on_body, is_aloft);
  }
  cut_off(trace, is_aloft, analysis->footing);
}

/* On stairs a foot is planted from long before it takes the weight, until long after. */
static void
level_on_tread(const FtTrace *trace, const FtTread *tread, double *levels)
{
  FtRun run = get_indices(trace, tread);
  int margin = (int)(4 * STEP_SECONDS * trace->source_rate);

  for (int step = -1; step <= 1; step += 2) {
    for (int k = run.first;
         k >= MAX(run.first - margin, 0) && k < trace->n_frames && k - margin <= run.last &&
         fabs(get_error(trace, tread, k) - get_error(trace, tread, run.first)) <
             TREAD_BAND * trace->leg_length;
         k += step)
      levels[k] = fmax(levels[k], tread->centre.y + get_error(trace, tread, run.first));
  }
}

/* On a plane, the floor under one foot is as high as under the other but for the slope between. */
static double
get_sloping_level(const FtTrace *trace, const FtAnalysis *analysis, const FtGround *plane, int k)
{
  double aloft = trace->lowest[k] - analysis->base[k] - analysis->footing[k];

  return plane->height + get_plane_gap(trace, plane, k) - aloft;
}

void
ft_footing_level_feet(FtTrace *trace, const FtAnalysis *analysis)
{
  const FtGround *ground = analysis->tilt != NULL ? analysis->tilt : analysis->ground;
  int n = trace->n_frames;
  g_autofree double *levels = g_new(double, 2 * (gsize)n);
  gboolean is_level = ft_vec3_length(ground->slope) == 0;

  for (int k = 0; k < n; k++)
    levels[k] = levels[n + k] = is_level ? analysis->base[k] + analysis->footing[k]
                                         : get_sloping_level(trace, analysis, ground, k);
  for (const FtTread *tread = ground->treads; tread < ground->treads + ground->n_treads; tread++) {
    if (tread->side != FT_CENTRE)
      level_on_tread(trace, tread, levels + (gsize)tread->side * n);
  }
  for (int i = 0; i < 4; i++) {
    const double *level = levels + (gsize)(i / 2) * n;
    const FtPath *point = &trace->feet[i / 2][i % 2];

    for (int k = 0; k < n; k++)
      point->y[k] -= level[k] + ground->slope.x * point->x[k] + ground->slope.z * point->z[k];
  }
}
