/* Under a walk on the spot the floor seems to move, like a belt that can turn, start and stop. */
#pragma once

#include "ft-trace.h"

/* How far the floor has moved since the trace's first frame; NULL unless the clip walks on the
 * spot. `lowest` is the point that seems to carry the weight in each frame, or NULL. */
FtVec3 *ft_belt_find(const FtTrace *trace, const FtPath *const *lowest);

/* Fits it closer, to a point that is surely planted in each frame that has one. */
void ft_belt_refit(const FtTrace *trace, FtVec3 *belt, const FtPath *const *planted);

/* In metres a second; 0 where `belt` is NULL. */
FtVec3 ft_belt_get_velocity(const FtTrace *trace, const FtVec3 *belt, int k);
