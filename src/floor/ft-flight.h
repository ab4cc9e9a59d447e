/* Tells a jump from hovering. Only the shape of the motion counts, never its height, so a clip has
 * the same flights wherever its floor is. A foot that is planted at the top overrules one. */
#pragma once

#include "ft-trace.h"

/* Fills two curves of the trace's length. `footing` is the clearance with each flight cut off by a
 * line from take-off to landing: the height of whatever the body seems to stand on. */
void ft_flights_find(const FtTrace *trace, guint8 *in_flight, double *footing);
