/* Keeps planted feet from sliding, by turning the legs, and lowering the hips where a leg would not
 * reach. The clip must pass ft_lock_feet_can_apply(). These return NULL only when cancelled. */
#pragma once

#include "ft-ground.h"
#include "ft-step.h"

/* The stage's clip with its feet locked. A NULL `ground` is measured. */
FtClip *ft_hold_feet(FtStage *stage, FtGround *ground, GCancellable *cancellable, GError **error);

/* `shifted` is `clip` with each motion frame moved by one of `shifts`, which start at 0. Takes out
 * the slide that this added, and leaves the clip's own. */
FtClip *ft_hold_feet_against(FtClip *clip, FtClip *shifted, const FtVec3 *shifts,
                             const FtEdit *edit, GError **error);
