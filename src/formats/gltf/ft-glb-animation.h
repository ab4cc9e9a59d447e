#pragma once

#include "ft-armature.h"
#include "ft-format.h"
#include "ft-gltf.h"

/* Keys the motion frames of the armature's clip, and of any others that `options` has. `targets`
 * gives the document's node for each of the armature's; NULL numbers them alike. */
gboolean ft_glb_add_animations(FtGltf *gltf, const FtArmature *armature, const int *targets,
                               const FtExportOptions *options, GCancellable *cancellable,
                               GError **error);
