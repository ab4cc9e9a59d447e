/* Holding a foot crowds its travel into fewer frames, and lifting it bends a knee that was
 * straight. This spreads both out again, until no joint of the leg jerks more than the clip did
 * nearby. */
#pragma once

#include "ft-grip.h"

typedef struct FtLegEase FtLegEase;

/* It borrows its arguments, which are by frame. `stride` frames make one step of a jerk. */
FtLegEase *ft_leg_ease_new(const FtLegs *legs, FtSide side, const FtGrip *grips,
                           const double *hip_lifts, int stride);
void ft_leg_ease_free(FtLegEase *self);

/* One round of many, which also raises the toe by any of `needs` that are positive. FALSE if the
 * leg was smooth enough. */
gboolean ft_leg_ease_apply(FtLegEase *self, const double *needs, FtTransform *ankles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtLegEase, ft_leg_ease_free)
