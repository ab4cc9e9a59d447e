/* What touches in the source must touch on a character, whose build is another: one hand the other,
 * and toes and fingers the floor. Each changes a row of the target that `pose` shows, and returns
 * whether it did.
 */
#pragma once

#include "ft-calibration.h"
#include "ft-legs.h"

typedef struct {
  const FtRoles *roles;
  const FtCalibration *calibration;
  const FtTransform *pose; /* On its stage. */
} FtPosedRig;

/* `turn` is from the source's stage to the target's. */
gboolean ft_touch_hands(const FtPosedRig *source, const FtPosedRig *target, FtQuat turn,
                        const FtSkeleton *skeleton, double *row);

/* Bends up any toes whose skin is below `floor`. `gauges` give the heights of `pose`. */
gboolean ft_touch_toes(const FtStage *stage, const FtFoot feet[2], const FtTransform *pose,
                       const FtGauge *gauges, double floor, double *row);

/* Bends the arm of any hand whose skin is below `floor`. */
gboolean ft_touch_palms(const FtStage *stage, const FtPosedRig *target, const FtGauge *gauges,
                        double floor, double *row);
