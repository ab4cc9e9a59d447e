/* Turning and carrying a clip's whole figure. */
#pragma once

#include "ft-clip.h"

/* A view whose motion is turned about the origin and then shifted, in the file's world. There is
 * one shift for all motion frames, or one each. */
FtClip *ft_placement_new(FtClip *clip, FtQuat turn, const FtVec3 *shifts, int n_shifts);

/* The same for the frames from `first_frame` on. */
FtClip *ft_placement_new_from(FtClip *clip, int first_frame, FtQuat turn, const FtVec3 *shifts,
                              int n_shifts);
