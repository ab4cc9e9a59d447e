#pragma once

#include "ft-dataset-clip.h"

/* The JSON that tells a model of the joints, edges, sides and axes. `feet` may be NULL. */
char *ft_skeleton_info_print(const FtDatasetClip *clip, const FtDatasetOptions *options,
                             const GArray *feet);
