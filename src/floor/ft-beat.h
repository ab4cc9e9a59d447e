/* The frames of a clip that its source had too. Those that resampling put between them hold nothing
 * new: they smear a glitch and hide noise. Times are the source's, whatever the speed. */
#pragma once

#include "ft-clip.h"

typedef struct {
  int first, last; /* The motion frames. */
  double phase;    /* The first beat's frame, from `first`; not above 0. */
  double stride;   /* Frames from one beat to the next; at least 1. */
  int n;
  double seconds; /* From one beat to the next. */
} FtBeats;

FtBeats ft_beats_find(const FtClip *clip);

/* They rise from the first motion frame to the last. */
static inline int
ft_beats_get_frame(const FtBeats *self, int beat)
{
  double frame = self->first + floor(self->phase + beat * self->stride + 0.5);

  return (int)CLAMP(frame, self->first, self->last);
}
