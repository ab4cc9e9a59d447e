/* How an avatar meets its seat and the floor, in metres on the stage. It goes by the flesh, and by
 * a bounded number of frames. */
#pragma once

#include "ft-analysis.h"
#include "ft-curve.h"

#define FT_USUAL_SEAT_MM 450

typedef enum {
  FT_FEET_REACH,
  FT_FEET_DANGLE, /* The seat is too high for these legs. */
  FT_FEET_ARE_UP, /* At about the seat's own height, as on a stool or tucked in. */
} FtFeet;

typedef struct {
  /* Of a body that never sits, the rest is about the frames at its usual height. */
  gboolean sits;
  FtRun frames; /* From the first in which it sits to the last. */
  int frame;    /* A typical one. */

  /* Medians over those frames. */
  FtVec3 place;    /* Under the seat flesh. */
  double soles[2]; /* Their heights, by FtSide. */
  FtFeet feet;

  FtVec3 forward; /* Level, and of length 1. */
  double knee;    /* How far that way the nearer knee is. */
} FtSeating;

/* Whether it is a person, with frames to sit in. The others need it to be. */
gboolean ft_stage_can_sit(const FtStage *stage);

/* Whether it mostly hangs over the floor in a pose that only furniture could hold up. */
gboolean ft_analysis_sits_on_air(const FtAnalysis *analysis);

FtSeating ft_seating_measure(const FtStage *stage);

/* The lowest point of the seat flesh, between the hips. */
FtVec3 ft_stage_get_seat_flesh(const FtStage *stage, const FtTransform *pose);

/* The lowest point of a foot's flesh. */
FtVec3 ft_stage_get_sole(const FtStage *stage, const FtTransform *pose, FtSide side);

/* How far a pose is on its way from standing to sitting so, from 0 to 1. */
double ft_seating_get_share(const FtSeating *self, const FtStage *stage, const FtTransform *pose);

static inline double
ft_seating_get_lower_sole(const FtSeating *self)
{
  return fmin(self->soles[FT_LEFT], self->soles[FT_RIGHT]);
}
