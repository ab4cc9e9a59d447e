/* From the positions of SMPL's joints to a rigid skeleton and its angles. */
#pragma once

#include "ft-clip.h"
#include "ft-positions.h"

#include <gio/gio.h>

/* Rows with `info`, to which it adds the frames, the up axis and a skeleton that rests in a T-pose
 * along that. It uses `positions` as its workspace, and fails if they are not a person's. */
FtClip *ft_fit_clip(FtPositions *positions, FtClipInfo *info, GCancellable *cancellable,
                    GError **error);

/* Whether they are a person's mirror image, as they are once two axes have been swapped. */
gboolean ft_positions_are_mirrored(const FtPositions *positions);
