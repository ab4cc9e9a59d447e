#pragma once

#include "ft-take.h"

/* The JSON that tells a model of the joints, edges, sides and axes. `feet` may be NULL. */
char *ft_skeleton_info_print(const FtTake *take, const FtDatasetOptions *options,
                             const GArray *feet);
