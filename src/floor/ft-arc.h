/* Whether a rise and fall that might be a flight is one. Lengths are in legs of the avatar that the
 * hips move for, and times in the source's seconds. */
#pragma once

#include "ft-trace.h"

/* Between the heights of take-off and landing. */
#define FT_MID_AIR 0.15
#define FT_MOMENT_SECONDS 0.025

/* The trace's curves. A flight may straddle a cycle's seam, so a cycle has them three times. */
typedef struct {
  const FtTrace *trace;
  int n, period;
  const double *lowest, *mass;
  double rate, leg;
  guint8 *in_flight;
  GArray *footfalls; /* Of int: each take-off and landing. */
} FtSearch;

typedef struct {
  FtRun fall;   /* Of the centre of mass. */
  FtRun flight; /* From after take-off to before landing. */
  double height,
      step;        /* In metres: of its top over its line, and of its landing over its take-off. */
  double slowness; /* How many times longer it takes than under gravity. */
} FtArc;

static inline double
ft_search_get_rise(const FtSearch *self, FtRun flight, int k)
{
  return self->lowest[k] - ft_curve_get_chord(self->lowest, self->n, flight, k);
}

gboolean ft_arc_is_flown(const FtSearch *search, const FtArc *arc);
