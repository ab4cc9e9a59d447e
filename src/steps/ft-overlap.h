/* Where two clips of one skeleton and rate should overlap, to be joined. */
#pragma once

#include "ft-clip.h"

typedef struct {
  int start;      /* In the first clip. */
  int next_start; /* The frame of the second that falls on that. */
  int length;     /* In steps from frame to frame. */
  FtSide foot;    /* The one that both stand on; FT_CENTRE if that was not looked for. */
} FtOverlap;

/* As near the end of one and the start of the other as they are in step. Clips that meet already
 * get none. `has_feet` says whether the legs count. */
FtOverlap ft_overlap_find(const FtClip *clip, const FtClip *next, double seconds,
                          gboolean has_feet);

/* The motion of the second clip that lays it over the first there. */
FtTransform ft_overlap_align(const FtOverlap *self, const FtClip *clip, const FtClip *next);
