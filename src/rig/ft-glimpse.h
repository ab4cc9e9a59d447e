/* A bounded number of poses from all through a clip's motion, for guesses about how to read it. */
#pragma once

#include "ft-clip.h"

#define FT_MAX_GLIMPSED 60

typedef struct {
  const FtClip *clip;
  const FtClipInfo *info;
  int n_poses;        /* At least 1: a clip with no frames shows its rest pose. */
  FtTransform *poses; /* World poses, with the root's position channels replacing its offset. */
  FtVec3 root_offset; /* What they would all move by if the channels added to it. */
  double leg;         /* In the file's unit; half the longest side of a rig without legs. */
} FtGlimpse;

/* It must not outlive `clip`. */
FtGlimpse ft_glimpse_take(const FtClip *clip);
void ft_glimpse_clear(FtGlimpse *self);

const FtTransform *ft_glimpse_get_pose(const FtGlimpse *self, int i);

/* The height along `up` of the lowest joint of the body itself, in the i-th pose. */
double ft_glimpse_get_lowest(const FtGlimpse *self, int i, FtVec3 up);

/* The same for every pose, from the lowest to the highest. */
void ft_glimpse_sort_lowest(const FtGlimpse *self, FtVec3 up, double lowest[FT_MAX_GLIMPSED]);

/* The height along `up` that the body mostly rests at. */
double ft_glimpse_find_floor(const FtGlimpse *self, FtVec3 up);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtGlimpse, ft_glimpse_clear)
