#pragma once

#include "ft-rig2d.h"

/* Picks the major bones: an array of FtRig2dBone with unique names, which the caller frees.
 * `standing` is a world pose in metres with Y up. */
GArray *ft_rig2d_choose_bones(const FtClipInfo *info, const FtTransform *standing);
