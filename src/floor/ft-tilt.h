/* Tells a tilted recording from a slope. On a slope a body stays over its feet; where the floor was
 * recorded askew, it leans with it. */
#pragma once

#include "ft-ground.h"
#include "ft-stance.h"

/* From here on a tilt can be seen. */
#define FT_PLAIN_TILT_DEGREES 3.0
/* Bodies lean this much of their own accord. So a gentler slope is taken for a tilt, the commoner.
 */
#define FT_LEAST_RAMP_DEGREES 4.0

/* The floor as the clip has it; NULL unless that is tilted, however slightly. */
FtGround *ft_tilt_find(const FtTrace *trace, const guint8 *in_flight, GArray *stances);
