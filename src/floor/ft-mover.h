/* The ways in which a body moves that a viewer would notice: each bone's turn and, where it has the
 * channels, its place. Fingers, toes, face, appendages and props are left out. */
#pragma once

#include "ft-clip.h"

typedef struct {
  /* It is `joint` as seen from the parent of `top`. The joints between have no bone of their own,
   * and may undo each other's moves. */
  int joint, top;
  FtChannelKind kind;
  double per_unit;  /* Turns its channels' values into radians, or into legs. */
  gboolean is_end;  /* It has little to carry, like a hand, and so may be quicker. */
  gboolean travels; /* The place of the whole figure. */
} FtMover;

/* Where a mover is. */
typedef union {
  FtQuat rotation;
  FtVec3 position;
} FtMoverState;

/* FtMover, for a clip that has frames. */
GArray *ft_movers_find(const FtClip *clip);

/* The length that a mover's place is counted in, in the file's units. */
double ft_movers_get_leg_length(const FtClip *clip);

FtMoverState ft_mover_read(const FtMover *self, const FtSkeleton *skeleton, const double *row);

/* The way from one state to another, in radians or legs. */
FtVec3 ft_mover_get_step(const FtMover *self, const FtMoverState *from, const FtMoverState *to);

/* The one step that does the same as these two. */
FtVec3 ft_mover_add_steps(const FtMover *self, FtVec3 first, FtVec3 second);
