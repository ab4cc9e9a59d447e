/* Moves the whole figure through the position channels of its hips, and changes nothing else. */
#pragma once

#include "ft-clip.h"

/* Whether the rig has the channels to move along a direction of the file's world. */
gboolean ft_shift_can_apply(const FtClip *clip, FtVec3 direction, GError **error);

/* A view with frames from `first_frame` on moved by `shift`, in the file's own units and axes.
 * `factors`, unless NULL, scales it in each of those frames. */
FtClip *ft_shift_new(FtClip *clip, int first_frame, FtVec3 shift, const double *factors);

/* Moves the hips of one row by `shift`, as far as their own channels allow. Nothing is rounded. */
void ft_row_shift_body(const FtClipInfo *info, double *row, FtVec3 shift);
