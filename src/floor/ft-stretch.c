#include "ft-stretch.h"

#include "ft-curve.h"

#include <math.h>

#define BRIEF_SECONDS 0.1

static FtStretch
describe(const double *amount, FtRun run, FtFloorKind kind, int first_frame)
{
  int worst = run.first;

  for (int k = run.first; k <= run.last; k++) {
    if (amount[k] > amount[worst])
      worst = k;
  }
  return (FtStretch){kind, first_frame + run.first, first_frame + run.last, first_frame + worst,
                     amount[worst]};
}

double
ft_stretches_find(const FtHeights *heights, FtFloorKind kind, double tolerance, GArray *stretches)
{
  int n = heights->n_frames;
  g_autofree double *amount = g_new(double, n);
  g_autofree guint8 *beyond = g_new(guint8, n);
  /* A pose is held for as long as it plays, so a fault that fills a clip is never brief. */
  double least = fmin(BRIEF_SECONDS * heights->rate, n - 1);
  double worst = 0;

  for (int k = 0; k < n; k++) {
    amount[k] = kind == FT_FLOATS ? heights->footing[k] : -heights->clearance[k];
    beyond[k] = amount[k] > tolerance;
    if (!beyond[k] && amount[k] > worst)
      worst = amount[k];
  }
  for (FtRun run = FT_RUN_START; ft_run_next(&run, beyond, n);) {
    if (ft_curve_get_time_beyond(amount, n, run, tolerance) < least)
      continue;

    FtStretch stretch = describe(amount, run, kind, heights->first_frame);

    g_array_append_val(stretches, stretch);
    worst = fmax(worst, stretch.worst);
  }
  return worst;
}
