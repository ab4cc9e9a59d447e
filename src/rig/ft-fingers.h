#pragma once

#include "ft-roles.h"

/* Fills in a hand's bones, from the thumb's first to the little finger's last. `world` is any pose.
 * A finger of one joint does not count: captures without gloves have those, and fill them with
 * noise. */
void ft_fingers_find(const FtSkeleton *skeleton, const FtTransform *world, int wrist,
                     int joints[FT_N_FINGERS * FT_FINGER_BONES]);
