/* Makes steps of feet that drag, as generated ones do. While a toe travels, it clears the height
 * below which papers say that it skates; and it is never under the floor. */
#pragma once

#include "ft-foothold.h"

typedef struct {
  const FtAnalysis *analysis;
  const FtLegs *legs;
  const FtFoothold *foothold;
  const FtGrip *grips, *others; /* This foot's, and the other one's. */
  FtSide side;
} FtStepLift;

/* Part of the lift is the leg's, and is added to a foot's `moves`. */
void ft_step_lift_raise(const FtStepLift *self, FtVec3 *moves);

/* Once the foot is at `ankles`, they turn to give whatever is still lacking, and are eased. */
void ft_step_lift_finish(const FtStepLift *self, const double *hip_lifts, FtTransform *ankles);
