/* Where some joints are in each frame, with no word on how they are turned. */
#pragma once

#include "ft-vector.h"

typedef struct {
  int n_frames;
  int n_joints;
  FtVec3 *points; /* Frame by frame. */
} FtPositions;

static inline FtVec3 *
ft_positions_get_frame(const FtPositions *self, int frame)
{
  return self->points + (gsize)frame * self->n_joints;
}

static inline void
ft_positions_clear(FtPositions *self)
{
  g_clear_pointer(&self->points, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtPositions, ft_positions_clear)
