/* Which way a take stands and faces, by pybvh's rules. Where those have no joint to go by and the
 * rig is a person's, the engine's findings step in. */
#pragma once

#include "ft-take.h"

/* The head's side of the root in frame 0. */
FtDirection ft_take_get_world_up(const FtTake *self);

/* The same in the rest pose; FT_NO_DIRECTION if all nodes are at one point. */
FtDirection ft_take_get_rest_up(const FtTake *self);
FtDirection ft_take_get_rest_forward(const FtTake *self);
