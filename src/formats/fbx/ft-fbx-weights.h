/* Which bones carry each point of an FBX mesh. */
#pragma once

#include "ft-fbx-scene.h"

typedef struct {
  guint32 *starts; /* By point, and one more: where its influences begin. */
  FtInfluence *influences;
} FtFbxWeights;

/* Gives `mesh` its binds. `geometric` moves the points before anything else does. FALSE for
 * scenery, as well as after an error. */
gboolean ft_fbx_weights_read(FtFbxWeights *self, const FtFbxScene *scene, FtMeshBuilder *mesh,
                             const FtFbxObject *holder, FtAffine geometric, gsize n_points);
void ft_fbx_weights_clear(FtFbxWeights *self);

/* Copies a point's heaviest, and returns how many. */
int ft_fbx_weights_get(const FtFbxWeights *self, gsize point,
                       FtInfluence influences[FT_MAX_INFLUENCES]);
