#pragma once

#include "ft-clip.h"
#include "ft-gltf.h"

/* Keys the motion frames, if there are any, on nodes numbered like the joints. `bind` is those
 * nodes' own local pose. */
gboolean ft_glb_add_animation(FtGltf *gltf, const FtClip *clip, const FtTransform *bind,
                              const char *name, GCancellable *cancellable, GError **error);
