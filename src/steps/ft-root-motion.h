/* Root motion, as game engines take it: a joint on the floor under the hips carries the travel and
 * the heading. No other joint changes its place, so this is only a way of writing a result. */
#pragma once

#include "ft-clip.h"

/* The joint is a new one called "Root", unless the rig has such a one above its hips already. */
FtClip *ft_root_motion_new(FtClip *clip);

/* A local pose of `clip` as one of that skeleton. Free it with g_free(). */
FtTransform *ft_root_motion_adapt_pose(const FtClip *clip, const FtTransform *local);
