/* Which joint on the left answers to which on the right. */
#pragma once

#include "ft-roles.h"

/* For each joint its twin: itself for one in the middle, and FT_NO_JOINT for one that only a
 * single side has. Twins' parents are twins. `world` is a pose that is about symmetrical. */
int *ft_twins_find(const FtSkeleton *skeleton, const FtRoles *roles, const FtTransform *world);

/* The unit vector from one side to the other in a world pose; zero without twins. */
FtVec3 ft_twins_get_across(const FtRoles *roles, const int *twins, const FtTransform *world);
