/* Curves: one number for each frame. Widths are in frames and may be fractional, so that callers
 * can think in seconds. Every cost is linear in the length, whatever the width. */
#pragma once

#include <glib.h>

/* Frames from first to last, both included. */
typedef struct {
  int first, last;
} FtRun;

#define FT_RUN_START ((FtRun){-1, -1})

static inline int
ft_run_get_middle(FtRun run)
{
  return run.first + (run.last - run.first) / 2;
}

/* From 0 to 1 as `t` goes so, and level at both ends. */
static inline double
ft_ease(double t)
{
  return t * t * (3 - 2 * t);
}

/* Moves `run`, which begins as FT_RUN_START, to the next run of set flags. */
gboolean ft_run_next(FtRun *run, const guint8 *flags, int n);

/* Sets the flags between runs that are at most `width` apart. */
void ft_runs_bridge(guint8 *flags, int n, double width);

/* The value between two frames; beyond the ends, the end's. */
double ft_curve_sample(const double *curve, int n, double at);

/* A close match to a Gaussian blur that leaves a straight line as it is, even at the ends. In a
 * cyclic curve the last frame is the first one again. */
void ft_curve_smooth(double *curve, int n, double sigma, gboolean cyclic);

/* The median of a few evenly spread values within `reach` of a frame. */
double ft_curve_get_typical(const double *curve, int n, int at, double reach);

/* How long a curve stays beyond `level` around a run of frames that are, crossing to crossing. */
double ft_curve_get_time_beyond(const double *curve, int n, FtRun run, double level);

/* The line across `run` from the frame before it to the frame after. At an end of the curve it is
 * level. */
double ft_curve_get_chord(const double *curve, int n, FtRun run, int k);

/* Puts that line in place of a run that has a frame on either side. */
void ft_curve_straighten(double *curve, FtRun run);

/* The sharpest that it bends downwards within `run`, for each frame squared, going by the values
 * `reach` before and after. 0 if it never does. */
double ft_curve_get_sharpest_crest(const double *curve, int n, FtRun run, int reach);

/* The value that a share of those in `run` are below, going by a few hundred of them. */
double ft_curve_get_quantile(const double *curve, FtRun run, double share);

/* From the lowest of them to the highest. */
double ft_curve_get_range(const double *curve, FtRun run);

/* The quantile of all `n` values, which it reorders. */
double ft_select(double *values, int n, double share);

/* Reorders `values`, an array of doubles. 0 if there are none. */
double ft_median(GArray *values);
