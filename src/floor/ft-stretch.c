#include "ft-stretch.h"

#include "ft-compare.h"

#include <string.h>

#define BRIEF_SECONDS 0.1
/* The lasting level is the median over a step or so, taken ten times a second. */
#define LASTING_SECONDS 0.35
#define SAMPLE_SECONDS 0.1
#define LEAST_SAMPLES 4
#define RANGE_SHARE 0.6

FtHeights
ft_analysis_get_heights(const FtAnalysis *analysis)
{
  return (FtHeights){analysis->clearance,
                     analysis->footing,
                     analysis->on_body,
                     analysis->in_flight,
                     analysis->n_frames,
                     analysis->first_frame,
                     ft_clip_get_rate(analysis->stage->clip)};
}

static inline double
get_amount(const FtHeights *self, FtFloorKind kind, int k)
{
  return kind == FT_FLOATS ? self->footing[k] : -MIN(self->clearance[k], self->footing[k]);
}

/* A pose is held for as long as it plays, so a fault that fills a clip is never brief. */
int
ft_heights_count_least_frames(const FtHeights *self)
{
  return (int)fmin(fmax(floor(BRIEF_SECONDS * self->rate + 1e-6) + 1, 2), self->n_frames);
}

/* The most that the amount keeps above for `width` frames of `run`. */
static double
find_held(const FtHeights *self, FtFloorKind kind, FtRun run, int width)
{
  double held = -INFINITY;

  for (int first = run.first; first + width - 1 <= run.last; first++) {
    double least = INFINITY;
    int k = first + width - 1;

    for (; k >= first && get_amount(self, kind, k) > held; k--)
      least = MIN(least, get_amount(self, kind, k));
    if (k < first)
      held = least;
    else
      first = k;
  }
  return held;
}

double
ft_heights_get_worst(const FtHeights *self, FtFloorKind kind)
{
  return self->n_frames > 0 ? find_held(self, kind, (FtRun){0, self->n_frames - 1},
                                        ft_heights_count_least_frames(self))
                            : 0;
}

void
ft_heights_find_stretches(const FtHeights *self, FtFloorKind kind, double least, GArray *stretches)
{
  g_autofree guint8 *beyond = g_new(guint8, self->n_frames);
  int width = ft_heights_count_least_frames(self);

  for (int k = 0; k < self->n_frames; k++)
    beyond[k] = get_amount(self, kind, k) > least;
  for (FtRun run = FT_RUN_START; ft_run_next(&run, beyond, self->n_frames);) {
    int worst = run.first;

    if (run.last - run.first + 1 < width)
      continue;
    for (int k = run.first; k <= run.last; k++) {
      if (get_amount(self, kind, k) > get_amount(self, kind, worst))
        worst = k;
    }

    FtStretch stretch = {kind, self->first_frame + run.first, self->first_frame + run.last,
                         self->first_frame + worst, find_held(self, kind, run, width)};

    g_array_append_val(stretches, stretch);
  }
}

/* The median footing on the feet, and on the rest of the body: each has its own guessed flesh. */
static void
find_offsets(const FtHeights *self, int stride, double usual, double offsets[2])
{
  for (int on_body = FALSE; on_body <= TRUE; on_body++) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));

    for (int k = 0; k < self->n_frames; k += stride) {
      if (self->on_body[k] == on_body)
        g_array_append_val(values, self->footing[k]);
    }
    offsets[on_body] = values->len >= LEAST_SAMPLES ? ft_median(values) : usual;
  }
}

/* Of all ways to split the values into lower and higher, the greatest gap between their medians. A
 * stretch that is raised gives its whole height, however long it is. A steady drift would give only
 * half, so a share of their range counts too. */
static double
find_widest_split(double *values, int n)
{
  double widest = 0;

  qsort(values, n, sizeof *values, ft_compare_doubles);
  for (int i = LEAST_SAMPLES; i <= n - LEAST_SAMPLES; i++)
    widest = fmax(widest, values[i + (n - i - 1) / 2] - values[i / 2]);
  return n >= 2 * LEAST_SAMPLES ? fmax(widest, RANGE_SHARE * (values[n - 1] - values[0])) : widest;
}

/* The line under a long jump rests on two frames, and must not count for more than they do. */
static gboolean
is_in_mid_air(const FtHeights *self, int k, int reach)
{
  int first = MAX(k - reach, 0), last = MIN(k + reach, self->n_frames - 1);

  return memchr(self->in_flight + first, FALSE, last - first + 1) == NULL;
}

FtSteadiness
ft_heights_get_steadiness(const FtHeights *self)
{
  int n = self->n_frames;

  if (n == 0)
    return (FtSteadiness){0};

  int stride = (int)CLAMP(round(SAMPLE_SECONDS * self->rate), 1, n);
  int n_samples = 0;
  g_autofree double *footing = g_new(double, n);
  g_autofree double *clearance = g_new(double, n);
  g_autofree double *lasting = g_new(double, n / stride + 1);
  FtHeights rest = {clearance, footing, self->on_body, self->in_flight, n, 0, self->rate};
  double usual = ft_curve_get_quantile(self->footing, (FtRun){0, n - 1}, 0.5);
  double offsets[2];

  find_offsets(self, stride, usual, offsets);
  for (int k = 0; k < n; k++) {
    footing[k] = self->footing[k] - offsets[self->on_body[k]];
    clearance[k] = self->clearance[k] - offsets[self->on_body[k]];
  }
  for (int k = 0; k < n; k += stride) {
    if (!is_in_mid_air(self, k, stride))
      lasting[n_samples++] = ft_curve_get_typical(footing, n, k, LASTING_SECONDS * self->rate);
  }
  return (FtSteadiness){
      offsets[fabs(offsets[1]) > fabs(offsets[0])], find_widest_split(lasting, n_samples),
      fmax(ft_heights_get_worst(&rest, FT_FLOATS), ft_heights_get_worst(&rest, FT_SINKS))};
}
