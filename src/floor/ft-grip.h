/* How a planted foot slides, and how surely it should not. */
#pragma once

#include "ft-analysis.h"
#include "ft-legs.h"

/* Between a frame and the one before it. */
typedef struct {
  FtVec3 slip; /* Of the end of the foot that is not rolling, over the ground or the belt. */
  double hold; /* From 0 in the air to 1 under the body's weight. */
} FtGrip;

/* For each frame of `analysis`, which `legs` must share. Just where a contact begins and ends
 * matters little: a foot is held for as long as it keeps to what it does in the middle. */
FtGrip *ft_grips_find(const FtAnalysis *analysis, const FtLegs *legs, FtSide side);
