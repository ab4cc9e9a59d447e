#include "ft-footing.h"

#include <string.h>

/* Lengths are in legs. A part rests while its height keeps within a band. */
#define REST_BAND 0.025
#define REST_SECONDS 0.5
#define LEAST_SWING 0.08 /* Of the hips, under a hand that holds on or on the way to a seat. */
#define SEATED_HIPS 0.8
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

/* Moves `run`, which begins as FT_RUN_START, to the next long rest of a height. */
static gboolean
find_rest(const FtTrace *trace, const double *height, FtRun *run)
{
  double band = REST_BAND * trace->leg_length;
  double least = fmin(REST_SECONDS * trace->source_rate, trace->n_frames - 1);

  while (run->last + 1 < trace->n_frames) {
    double low = height[run->last + 1], high = low;

    run->first = ++run->last;
    for (; run->last + 1 < trace->n_frames; run->last++) {
      low = MIN(low, height[run->last + 1]);
      high = MAX(high, height[run->last + 1]);
      if (high - low > band)
        break;
    }
    if (run->last - run->first >= least)
      return TRUE;
  }
  return FALSE;
}

static double
get_range(const double *curve, FtRun run)
{
  return ft_curve_get_quantile(curve, run, 1) - ft_curve_get_quantile(curve, run, 0);
}

/* A seat, knee or back that is at rest, and at some time the lowest, bears the weight throughout,
 * whatever a foot does meanwhile. */
static void
rest_on_body(const FtTrace *trace, FtAnalysis *analysis)
{
  for (FtRun run = FT_RUN_START; trace->has_feet && find_rest(trace, trace->body_height, &run);) {
    gboolean bears = memchr(analysis->on_body + run.first, TRUE, run.last - run.first + 1) != NULL;

    for (int k = run.first; k <= run.last && bears; k++) {
      analysis->footing[k] += trace->body_height[k] - trace->lowest[k];
      analysis->on_body[k] = TRUE;
    }
  }
}

/* The feet may leave the floor while the body hangs from a hand, or has sat down on something. */
static void
mark_held_up(const FtTrace *trace, const guint8 *on_body, guint8 *is_aloft)
{
  double swing = LEAST_SWING * trace->leg_length;
  double standing = ft_curve_get_quantile(trace->hips.y, (FtRun){0, trace->n_frames - 1}, 1);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const double *hand = trace->hand_heights[side];

    for (FtRun run = FT_RUN_START; find_rest(trace, hand, &run);) {
      if (hand[run.first] - trace->hips.y[run.first] > 0.8 * trace->leg_length &&
          get_range(trace->hips.y, run) > swing && get_range(trace->lowest, run) > swing)
        memset(is_aloft + run.first, TRUE, run.last - run.first + 1);
    }
  }
  for (FtRun run = FT_RUN_START; find_rest(trace, trace->hips.y, &run);) {
    double hips = trace->hips.y[run.first];
    gboolean is_seated = standing - hips > 2 * swing &&
                         hips - trace->lowest[run.first] < SEATED_HIPS * trace->leg_length &&
                         fabs(trace->lowest[run.last] - trace->lowest[run.first]) < swing &&
                         memchr(on_body + run.first, TRUE, run.last - run.first + 1) == NULL;

    for (int k = run.first + 1; k < run.last && is_seated; k++)
      is_aloft[k] |= trace->lowest[k] > trace->lowest[run.first];
  }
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

void
ft_footing_measure(const FtTrace *trace, const GArray *stances, const double *rises,
                   FtAnalysis *analysis)
{
  int n = trace->n_frames;
  g_autofree guint8 *is_aloft =
      rises == NULL ? g_memdup2(analysis->in_flight, n + 1) : g_new0(guint8, n + 1);

  find_base(trace, analysis->ground, analysis->base);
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
  rest_on_body(trace, analysis);
  if (trace->has_feet && n > 0)
    mark_held_up(trace, analysis->on_body, is_aloft);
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
             3 * REST_BAND * trace->leg_length;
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
