/* Puts hands and feet where they should be in one row, in the file's own world. */
#pragma once

#include "ft-figure.h"

/* An arm or leg, and the way that it bends. */
typedef struct {
  FtLimb limb;
  FtVec3 hinge; /* In the frame of its upper joint. */
} FtReacher;

/* It looks at a bounded number of frames. */
FtReacher ft_reacher_find(const FtClip *clip, FtLimb limb);

/* Whether its joints have the channels. The error is an FT_ERROR_CANNOT_APPLY. */
gboolean ft_limb_can_reach(const FtClip *clip, FtLimb limb, GError **error);

/* Values are not rounded. */
void ft_reacher_reach(const FtReacher *self, const FtSkeleton *skeleton, FtTransform goal,
                      double *row);

/* Brings both ankles to their goals. A foot with a hold of 1 gets there, for the figure gives way
 * as far as it must; one with a hold of 0 only comes as near as its leg easily reaches. */
void ft_plant_feet(const FtReacher legs[2], const FtFigure *figure, const FtClipInfo *info,
                   const FtTransform goals[2], const double holds[2], double *row);

/* Flags the joints that it turns. */
void ft_reacher_mark_turned(const FtReacher *self, guint8 *turned);
