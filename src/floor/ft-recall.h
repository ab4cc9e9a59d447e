/* The flights of a clip that has lost frames. */
#pragma once

#include "ft-trace.h"

/* For a clip that was thinned, whose frames may all miss a landing. It fills `in_flight` from the
 * clip as it was, and returns how high each frame is over its flight's line. NULL for any other
 * clip, and when cancelled. */
double *ft_flights_recall(const FtTrace *trace, guint8 *in_flight, GCancellable *cancellable);
