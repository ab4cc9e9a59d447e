/* From the positions of SMPL's joints to a rigid skeleton and its angles. */
#pragma once

#include "ft-clip.h"
#include "ft-positions.h"

#include <gio/gio.h>

/* Rows, of whose info only the skeleton, the frames and their time are set. The skeleton rests in a
 * T-pose along `up`. It uses `positions` as its workspace, and fails if they are not a person's. */
FtClip *ft_fit_clip(FtPositions *positions, double frame_time, FtUp *up, GCancellable *cancellable,
                    GError **error);
