/* What bears the weight, and when. This needs no floor, so the ground can be fitted to it. */
#pragma once

#include "ft-trace.h"

/* A time in which one part of the body is the lowest, and the body is not in flight. */
typedef struct {
  FtBearer bearer;
  FtRun frames; /* Indices of the trace. */
} FtStance;

/* Of FtStance, in order. */
GArray *ft_stances_find(const FtTrace *trace, const guint8 *in_flight);
