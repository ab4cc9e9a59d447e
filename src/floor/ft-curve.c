#include "ft-curve.h"

#include <math.h>
#include <string.h>

#define N_BOXES 3
#define N_SAMPLES 9
#define MAX_SAMPLES 509

gboolean
ft_run_next(FtRun *run, const guint8 *flags, int n)
{
  static const guint8 none[8];
  int k = run->last + 1;

  while (n - k >= (int)sizeof none && memcmp(flags + k, none, sizeof none) == 0)
    k += sizeof none;
  while (k < n && !flags[k])
    k++;
  if (k >= n)
    return FALSE;

  const guint8 *end = memchr(flags + k, FALSE, n - k);

  *run = (FtRun){k, (end != NULL ? (int)(end - flags) : n) - 1};
  return TRUE;
}

void
ft_runs_bridge(guint8 *flags, int n, double width)
{
  int gap_start = -1;

  for (FtRun run = FT_RUN_START; ft_run_next(&run, flags, n); gap_start = run.last + 1) {
    if (gap_start >= 0 && run.first - gap_start <= width)
      memset(flags + gap_start, TRUE, run.first - gap_start);
  }
}

double
ft_curve_sample(const double *curve, int n, double at)
{
  double clamped = CLAMP(at, 0, n - 1);
  int before = (int)clamped;

  return curve[before] + (clamped - before) * (curve[MIN(before + 1, n - 1)] - curve[before]);
}

/* Past an end, a curve carries on as its own image turned about that end, or starts again. */
static inline double
extend(const double *curve, int n, int k, gboolean cyclic)
{
  int last = n - 1;

  if (cyclic && last > 0)
    return curve[(k % last + last) % last];
  return k < 0 ? 2 * curve[0] - curve[MIN(-k, last)]
               : 2 * curve[last] - curve[MAX(2 * last - k, 0)];
}

/* A moving average whose two outermost frames count in part, which gives it any variance. */
typedef struct {
  int radius;
  double rim;
} Box;

/* `room` holds the curve and radius + 1 frames past either end. */
static void
box_blur(double *curve, int n, Box box, gboolean cyclic, double *room)
{
  int radius = box.radius;
  double *old = memcpy(room + radius + 1, curve, n * sizeof *curve);
  double share = 1 / (2 * radius + 1 + 2 * box.rim);
  double sum = 0;

  for (int i = 1; i <= radius + 1; i++) {
    old[-i] = extend(curve, n, -i, cyclic);
    old[n - 1 + i] = extend(curve, n, n - 1 + i, cyclic);
  }
  for (int k = -radius; k <= radius; k++)
    sum += old[k];
  for (int k = 0; k < n; k++) {
    curve[k] = (sum + box.rim * (old[k + radius + 1] + old[k - radius - 1])) * share;
    sum += old[k + radius + 1] - old[k - radius];
  }
}

void
ft_curve_smooth(double *curve, int n, double sigma, gboolean cyclic)
{
  double width = MIN(sigma, n - 2);

  if (!(width > 0))
    return;

  double variance = width * width / N_BOXES;
  double whole = floor((sqrt(12 * variance + 1) - 1) / 2);
  Box box = {(int)whole, (2 * whole + 1) * (variance - whole * (whole + 1) / 3) /
                             (2 * ((whole + 1) * (whole + 1) - variance))};
  g_autofree double *room = g_new(double, n + 2 * ((gsize)box.radius + 1));

  for (int pass = 0; pass < N_BOXES; pass++)
    box_blur(curve, n, box, cyclic, room);
}

double
ft_curve_get_time_beyond(const double *curve, int n, FtRun run, double level)
{
  double time = run.last - run.first;

  if (run.first > 0)
    time += (curve[run.first] - level) / (curve[run.first] - curve[run.first - 1]);
  if (run.last < n - 1)
    time += (curve[run.last] - level) / (curve[run.last] - curve[run.last + 1]);
  return time;
}

double
ft_curve_get_chord(const double *curve, int n, FtRun run, int k)
{
  int before = run.first - 1;
  int after = run.last + 1;

  if (before < 0 && after >= n)
    return fmin(curve[run.first], curve[run.last]);
  if (before < 0 || after >= n)
    return curve[before < 0 ? after : before];
  return curve[before] + (curve[after] - curve[before]) * (k - before) / (after - before);
}

void
ft_curve_straighten(double *curve, FtRun run)
{
  double start = curve[run.first - 1];
  double slope = (curve[run.last + 1] - start) / (run.last - run.first + 2);

  for (int k = run.first; k <= run.last; k++)
    curve[k] = start + slope * (k - run.first + 1);
}

/* Hoare's selection: a sort would be most of the cost of measuring. */
double
ft_select(double *values, int n, double share)
{
  int wanted = MIN((int)(share * n), n - 1);

  for (int low = 0, high = n - 1; low < high;) {
    double pivot = values[wanted];
    int i = low, j = high;

    while (i <= j) {
      while (values[i] < pivot)
        i++;
      while (pivot < values[j])
        j--;
      if (i <= j) {
        double value = values[i];

        values[i++] = values[j];
        values[j--] = value;
      }
    }
    low = j < wanted ? i : low;
    high = wanted < i ? j : high;
  }
  return values[wanted];
}

double
ft_curve_get_quantile(const double *curve, FtRun run, double share)
{
  double samples[MAX_SAMPLES];
  gint64 length = run.last - run.first + 1;
  int n = (int)MIN(length, MAX_SAMPLES);

  for (int i = 0; i < n; i++)
    samples[i] = curve[run.first + i * length / n];
  return n > 0 ? ft_select(samples, n, share) : 0;
}

double
ft_curve_get_range(const double *curve, FtRun run)
{
  return ft_curve_get_quantile(curve, run, 1) - ft_curve_get_quantile(curve, run, 0);
}

double
ft_median(GArray *values)
{
  return values->len > 0 ? ft_select(&g_array_index(values, double, 0), (int)values->len, 0.5) : 0;
}

double
ft_curve_get_typical(const double *curve, int n, int at, double reach)
{
  double from = fmax(at - reach, 0);
  double to = fmin(at + reach, n - 1);
  double samples[N_SAMPLES];

  for (int i = 0; i < N_SAMPLES; i++)
    samples[i] = ft_curve_sample(curve, n, from + (to - from) * i / (N_SAMPLES - 1));
  return ft_select(samples, N_SAMPLES, 0.5);
}

double
ft_curve_get_sharpest_crest(const double *curve, int n, FtRun run, int reach)
{
  double bend = 0;

  for (int k = MAX(run.first, reach); k <= run.last && k + reach < n; k++)
    bend = MAX(bend, 2 * curve[k] - curve[k - reach] - curve[k + reach]);
  return bend / reach / reach;
}
