/* The ground that was found, as things that can be drawn. Metres on the analysis's stage. */
#pragma once

#include "ft-analysis.h"

/* A box whose top may slope. */
typedef struct {
  FtVec3 centre;        /* Of its top. */
  FtVec3 along, across; /* From there to two of the top's edges. */
  double thickness;     /* INFINITY if it is solid, down to `bottom`. */
  double bottom;
} FtBlock;

/* Appends the stairs, rungs and platforms that are stood on around `frame`. The cost does not grow
 * with their number. */
void ft_blocks_add_steps(GArray *blocks, const FtAnalysis *analysis, double frame);

/* Appends as much of a sloping `plane` as the feet tread on: a solid ramp, or else a thin sheet. */
void ft_blocks_add_slope(GArray *blocks, const FtAnalysis *analysis, const FtGround *plane,
                         gboolean is_solid);

/* The height of the top that `point` is on, give or take `slack`; or else its own. */
double ft_blocks_get_height(const GArray *blocks, FtVec3 point, double slack);

/* How far the floor under a walk on the spot has moved by a frame, or between two. */
FtVec3 ft_analysis_sample_belt(const FtAnalysis *analysis, double frame);
