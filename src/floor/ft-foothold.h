/* Keeps feet and toes on top of what they stand on. */
#pragma once

#include "ft-grip.h"

typedef struct FtFoothold FtFoothold;

/* It borrows its arguments. Unless the clip `is_grounded`, it stands as far above or below the
 * ground as its footing is. Only that, and ft_foothold_meet(), need the `grips`. */
FtFoothold *ft_foothold_new(const FtAnalysis *analysis, const FtLegs *legs, FtGrip *const grips[2],
                            gboolean is_grounded);
void ft_foothold_free(FtFoothold *self);

/* Metres from what the feet stand on in frame k up to a point. */
double ft_foothold_get_height(const FtFoothold *self, int k, FtVec3 point);

/* Adds to a foot's `moves` what sets it down while it is planted, and lifts it where it digs in. */
void ft_foothold_meet(const FtFoothold *self, FtSide side, FtVec3 *moves);

/* Sets the radians by which the toes must bend up in each frame, once the foot is at `ankles`. */
void ft_foothold_lift_toes(const FtFoothold *self, FtSide side, const FtTransform *ankles,
                           double *lifts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFoothold, ft_foothold_free)
