#include "ft-rest.h"

#include "ft-spline.h"

#include <string.h>

/* Lengths are in legs. A part rests while its height keeps within a band. */
#define REST_BAND 0.025
#define REST_SECONDS 0.5
#define LEAST_SWING 0.08 /* Of the hips, under a hand that holds on or on the way to a seat. */
#define SEATED_HIPS 0.8
#define DEEPEST_FOOT 0.2
#define STANDING_SECONDS 0.2
#define MOST_OVERHANG 0.35
#define SAME_LEVEL 0.1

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

/* Over the floor, from the hips to the line between the feet. */
static double
get_overhang(const FtTrace *trace, int k)
{
  FtVec3 up = ft_vec3(0, 1, 0);
  FtVec3 left = ft_trace_get_place(trace, FT_ON_LEFT, k);
  FtVec3 across = ft_vec3_flatten(ft_vec3_sub(ft_trace_get_place(trace, FT_ON_RIGHT, k), left), up);
  FtVec3 hips = ft_vec3_flatten(ft_vec3_sub(ft_path_get(&trace->hips, k), left), up);
  double share = ft_vec3_dot(hips, across) / fmax(ft_vec3_dot(across, across), DBL_MIN);

  return ft_vec3_distance(hips, ft_vec3_scale(across, CLAMP(share, 0, 1)));
}

/* From the lowest point up to the lowest that is no foot's, in legs. */
static double
get_gap(const FtTrace *trace, int k)
{
  return (trace->body_height[k] - trace->lowest[k]) / trace->leg_length;
}

/* As it would be in bare feet. */
static double
get_bare_gap(const FtTrace *trace, int k)
{
  return get_gap(trace, k) - trace->stage->avatar.heels / trace->leg_length;
}

/* Whether a body that rests in `run` is on the ground. It is if it is ever the lowest, or would be
 * but for its shoes. If it never stands up to show where the ground is, it is also when close above
 * feet that could not bear it.
 */
static gboolean
is_down(const FtTrace *trace, const FtAnalysis *analysis, FtRun run, gboolean ever_stands)
{
  int k = ft_run_get_middle(run);

  return memchr(analysis->on_body + run.first, TRUE, run.last - run.first + 1) != NULL ||
         (trace->stage->avatar.heels > 0 && get_bare_gap(trace, k) < REST_BAND) ||
         (!ever_stands && get_bare_gap(trace, k) < DEEPEST_FOOT &&
          get_overhang(trace, k) > MOST_OVERHANG);
}

/* While the body is down at the level that it stood on before and after, a foot below that level is
 * in the ground. Where the body is far below it too, it is the height that is wrong. */
static void
find_buried_feet(const FtTrace *trace, const double *footing, FtRun low, double *depths)
{
  for (int k = low.first; k <= low.last; k++) {
    double gap = get_gap(trace, k);
    double depth =
        (ft_curve_get_chord(footing, trace->n_frames, low, k) - footing[k]) / trace->leg_length;

    depths[k] = CLAMP(depth, 0, gap) * trace->leg_length *
                ft_ramp(gap, 1.2 * DEEPEST_FOOT, DEEPEST_FOOT) *
                ft_ramp(depth - gap, 2 * SAME_LEVEL, SAME_LEVEL) *
                ft_ramp(depth, SAME_LEVEL / 3, SAME_LEVEL / 2);
  }
}

void
ft_rests_bear_weight(const FtTrace *trace, FtAnalysis *analysis)
{
  int n = trace->n_frames;
  g_autofree double *depths = g_new0(double, n);
  g_autofree guint8 *is_low = g_new(guint8, n);
  int n_up = 0;

  for (int k = 0; k < n; k++) {
    is_low[k] = get_bare_gap(trace, k) < 1.5 * DEEPEST_FOOT;
    n_up += !is_low[k];
  }

  gboolean ever_stands = n_up > STANDING_SECONDS * trace->source_rate;

  for (FtRun low = FT_RUN_START; ever_stands && ft_run_next(&low, is_low, n);)
    find_buried_feet(trace, analysis->footing, low, depths);
  for (FtRun run = FT_RUN_START; find_rest(trace, trace->body_height, &run);) {
    gboolean bears = is_down(trace, analysis, run, ever_stands);

    for (int k = run.first; k <= run.last && bears; k++)
      depths[k] = trace->body_height[k] - trace->lowest[k];
  }
  for (int k = 0; k < n; k++) {
    analysis->footing[k] += depths[k];
    analysis->on_body[k] |= depths[k] > 0;
  }
}

void
ft_rests_mark_held_up(const FtTrace *trace, const guint8 *on_body, guint8 *is_aloft)
{
  double swing = LEAST_SWING * trace->leg_length;
  double standing = ft_curve_get_quantile(trace->hips.y, (FtRun){0, trace->n_frames - 1}, 1);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const double *hand = trace->hand_heights[side];

    for (FtRun run = FT_RUN_START; find_rest(trace, hand, &run);) {
      if (hand[run.first] - trace->hips.y[run.first] > 0.8 * trace->leg_length &&
          ft_curve_get_range(trace->hips.y, run) > swing &&
          ft_curve_get_range(trace->lowest, run) > swing)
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
