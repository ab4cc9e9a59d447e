/* What bears the weight, and when. This needs no floor, so the ground can be fitted to it. */
#pragma once

#include "ft-trace.h"

/* A time in which one part of the body is the lowest, and the body is not in flight. */
typedef struct {
  FtBearer bearer;
  FtRun frames; /* Indices of the trace. */
} FtStance;

/* Of FtStance, in order. `slope` is that of the plane which heights count from. */
GArray *ft_stances_find(const FtTrace *trace, const guint8 *in_flight, FtVec3 slope);

/* Over the floor, in metres a second. */
FtVec3 ft_bearer_get_velocity(const FtTrace *trace, FtBearer bearer, int k);

/* Metres a second at which the bearer rises, in the middle of a stance. */
double ft_stance_get_creep(const FtTrace *trace, const FtStance *stance, FtVec3 slope);
