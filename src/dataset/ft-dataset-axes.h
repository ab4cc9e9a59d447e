/* Which way a clip stands and faces, by pybvh's rules. Where those have no joint to go by and the
 * rig is a person's, the engine's findings step in. */
#pragma once

#include "ft-dataset-clip.h"

/* Unless the clip knows it, the head's side of the root in frame 0. */
FtDirection ft_dataset_clip_get_world_up(const FtDatasetClip *self);

/* The same in the rest pose; FT_NO_DIRECTION if all nodes are at one point. */
FtDirection ft_dataset_clip_get_rest_up(const FtDatasetClip *self);
FtDirection ft_dataset_clip_get_rest_forward(const FtDatasetClip *self);
