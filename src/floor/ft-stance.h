/* What bears the weight, and when. This needs no floor, so the ground can be fitted to it. */
#pragma once

#include "ft-trace.h"

/* A time in which one part of the body bears the weight. */
typedef struct {
  FtBearer bearer;
  FtRun frames; /* Indices of the trace. */
} FtStance;

/* Of FtStance, in order. `slope` is that of the plane which heights count from. */
GArray *ft_stances_find(const FtTrace *trace, const guint8 *in_flight, FtVec3 slope);

/* Over the floor, in leg lengths for each second of the source. */
FtVec3 ft_bearer_get_pace(const FtTrace *trace, FtBearer bearer, int k);

/* Metres a second at which the bearer rises, in the middle of a stance. */
double ft_stance_get_creep(const FtTrace *trace, const FtStance *stance, FtVec3 slope);
