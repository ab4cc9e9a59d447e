/* How far a body is off the floor, and in which stretches of its clip. */
#pragma once

#include "ft-analysis.h"

/* How far a stretch may lie above or below the rest of its clip, whatever the flesh. */
#define FT_MOST_UNEVEN 0.036

/* Flags: FT_FLOATS_AND_SINKS is the two before it together. */
typedef enum { FT_GROUNDED, FT_FLOATS, FT_SINKS, FT_FLOATS_AND_SINKS, FT_NO_FLOOR } FtFloorKind;

typedef struct {
  FtFloorKind kind; /* FT_FLOATS or FT_SINKS. */
  int first, last, worst_frame;
  double worst; /* Metres, above 0. */
} FtStretch;

/* Curves as an analysis has them. */
typedef struct {
  const double *clearance;
  const double *footing;
  const guint8 *on_body, *in_flight;
  int n_frames;
  int first_frame; /* The number that index 0 goes by. */
  double rate;
} FtHeights;

/* The footing as a steady offset, which a wrong guess at the flesh could explain, and what varies
 * about it, which that could not. */
typedef struct {
  double offset;    /* Of the feet or of the rest of the body, whichever is further off. */
  double uneven;    /* The most by which some lasting part of the clip is above the remainder. */
  double excursion; /* The most by which a moment is above or below the steady offsets. */
} FtSteadiness;

FtHeights ft_analysis_get_heights(const FtAnalysis *analysis);

/* The frames that a fault must last, to be more than a passing moment. */
int ft_heights_count_least_frames(const FtHeights *self);

/* The most that it floats or sinks by for a tenth of a second. Below 0 if it never comes down or up
 * to the floor. */
double ft_heights_get_worst(const FtHeights *self, FtFloorKind kind);

/* Appends the stretches that are further off than `least` for that long. */
void ft_heights_find_stretches(const FtHeights *self, FtFloorKind kind, double least,
                               GArray *stretches);

FtSteadiness ft_heights_get_steadiness(const FtHeights *self);
