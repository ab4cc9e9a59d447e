/* Brings a clip to a dataset's rate, axes and rotation order. */
#pragma once

#include "ft-dataset-clip.h"

typedef enum {
  FT_CHANGE_RETARGET,
  FT_CHANGE_RESAMPLE,
  FT_CHANGE_WORLD_UP,
  FT_CHANGE_REST_UP,
  FT_CHANGE_REST_FORWARD,
  FT_CHANGE_EULER_ORDER,
  FT_N_CHANGES,
} FtChange;

/* Interned text such as "120→30" for each change that was made, and NULL for the rest. */
typedef struct {
  const char *made[FT_N_CHANGES];
} FtChanges;

/* Messages do not name the file. */
gboolean ft_dataset_clip_harmonise(FtDatasetClip *self, const FtDatasetOptions *options,
                                   FtChanges *changes, GError **error);

/* From a tree with the same nodes. Both must be harmonised first, or their axes may differ. */
void ft_dataset_clip_take_offsets(FtDatasetClip *self, const FtNodeTree *other, gboolean has_floor,
                                  FtChanges *changes);
