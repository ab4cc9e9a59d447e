/* Which way is up, from what gravity does to a body. */
#pragma once

#include "ft-glimpse.h"

#define FT_N_UPS 6

/* Fills `scores`, by FtUp, and returns the likeliest. Scores add like the logarithms of odds, and
 * only their differences count. Of the clip's reading, only its roles and reference frame matter.
 */
FtUp ft_up_weigh(const FtGlimpse *glimpse, double scores[FT_N_UPS]);

/* From the feet to the head in a world pose; to the pelvis for animals, whose heads are out in
 * front. Zero for a rig with neither. */
FtVec3 ft_get_body_axis(const FtRoles *roles, const FtTransform *world);
