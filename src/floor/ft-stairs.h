/* Tells a climb from drift. Drift carries the planted foot along. In a climb it stays, and the
 * height changes only as the weight passes to something that is already higher or lower. */
#pragma once

#include "ft-ground.h"
#include "ft-stance.h"

/* The treads or the ramp under a clip, counted from the floor; NULL unless it climbs. */
FtGround *ft_stairs_find(const FtTrace *trace, GArray *stances);
