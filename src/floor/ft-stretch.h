/* The stretches of a clip in which the body is off the floor for long enough to matter. */
#pragma once

#include <glib.h>

/* Flags: the last fault is the two before it. */
typedef enum { FT_GROUNDED, FT_FLOATS, FT_SINKS, FT_FLOATS_AND_SINKS, FT_NO_FLOOR } FtFloorKind;

typedef struct {
  FtFloorKind kind; /* FT_FLOATS or FT_SINKS. */
  int first, last, worst_frame;
  double worst; /* Metres, above 0. */
} FtStretch;

typedef struct {
  const double *clearance;
  const double *footing;
  int n_frames;
  int first_frame; /* The number that index 0 goes by. */
  double rate;
} FtHeights;

/* Appends the stretches of one kind that pass `tolerance` metres. Returns the worst amount, 0 or
 * more, leaving out flights and excursions too brief to count. */
double ft_stretches_find(const FtHeights *heights, FtFloorKind kind, double tolerance,
                         GArray *stretches);
