/* Which way is up, from what gravity does to a body. */
#pragma once

#include "ft-clip.h"

#define FT_N_UPS 6

/* Fills `scores`, by FtUp, and returns the likeliest. Scores add like the logarithms of odds, and
 * only their differences count. Of the clip's reading, only its roles and reference frame matter.
 * It looks at a bounded number of frames. */
FtUp ft_up_weigh(const FtClip *clip, double scores[FT_N_UPS]);

/* From the feet to the head in a world pose; to the pelvis for animals, whose heads are out in
 * front. Zero for a rig with neither. */
FtVec3 ft_get_body_axis(const FtRoles *roles, const FtTransform *world);
