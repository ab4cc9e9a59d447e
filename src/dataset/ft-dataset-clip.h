/* A clip on its way into a dataset. Resampling and turning only change this description; frames
 * are computed from its motion as they are read. */
#pragma once

#include "ft-node-tree.h"

typedef struct {
  FtClip *motion;
  FtNodeTree *tree;
  int root;        /* The motion's joint that is the tree's first. */
  int carrier;     /* The motion's joint whose place is the root's. */
  int first_frame; /* Of the motion. */
  double source_frame_time;

  int n_frames;
  double frame_time;
  FtDirection up;    /* FT_NO_DIRECTION leaves it to be inferred. */
  FtQuat world_turn; /* Of the scene. */
  FtQuat bone_turn;  /* Of the offsets, and so of every joint's own axes. */
  /* By node, if the tree has other offsets and the body must stay as far off the floor as it is
   * with these; else NULL. */
  FtVec3 *own_offsets;
  gboolean is_resampled;
  gboolean is_turned;
} FtDatasetClip;

/* Fails for a clip without frames. Messages do not name the file. */
FtDatasetClip *ft_dataset_clip_new(FtClip *motion, gboolean keeps_reference,
                                   gboolean is_up_declared, FtWarnings *warnings, GError **error);
void ft_dataset_clip_free(FtDatasetClip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtDatasetClip, ft_dataset_clip_free)
