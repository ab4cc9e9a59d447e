/* One frame of a clip, resampled and turned as the clip describes. */
#pragma once

#include "ft-dataset-clip.h"

/* Room to read frames in, and the latest one. */
typedef struct {
  double *row, *next_row;
  FtQuat *local;      /* By joint. */
  FtTransform *world; /* By node; only the root's until ft_frame_place_nodes(). */
} FtFrame;

FtFrame *ft_frame_new(const FtDatasetClip *clip);
void ft_frame_free(FtFrame *self);
void ft_frame_read(FtFrame *self, const FtDatasetClip *clip, int index);
void ft_frame_place_nodes(FtFrame *self, const FtNodeTree *tree);

/* The file's own angles, unless the clip has changed them. */
void ft_frame_get_euler(const FtFrame *self, const FtDatasetClip *clip, int joint,
                        double radians[3]);

/* Exact, for a turn that takes axes to axes. */
FtVec3 ft_turn_squarely(FtQuat turn, FtVec3 v);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFrame, ft_frame_free)
