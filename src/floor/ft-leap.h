/* Leaps: a mover's steps that are too large for their time, and unlike the steps on both sides. A
 * real move gathers speed and loses it again, so its largest step is much like a neighbour. */
#pragma once

#include "ft-beat.h"
#include "ft-mover.h"

#include <gio/gio.h>

typedef struct {
  int mover;
  int from, to;      /* Beats. */
  int before, after; /* The nearest sound beats, since a leap may start or end with a stumble. */
  FtVec3 jump;       /* What it moved beyond the motion around it. */
  double strength;   /* Its size over the least that is a leap there, so at least 1. */
} FtLeap;

/* FtLeap, by mover and then in order, without overlaps. Cancelling leaves it unfinished. */
GArray *ft_leaps_find(const FtClip *clip, const FtBeats *beats, const GArray *movers,
                      GCancellable *cancellable);
