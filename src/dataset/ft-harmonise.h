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

/* `offsets`, by node, may be NULL; else they replace the clip's. Messages do not name the file. */
gboolean ft_dataset_clip_harmonise(FtDatasetClip *self, const FtDatasetOptions *options,
                                   const FtVec3 *offsets, FtChanges *changes, GError **error);
