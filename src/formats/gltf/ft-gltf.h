/* A glTF document in the making, and its GLB container. It knows nothing of skeletons. */
#pragma once

#include "ft-json.h"

typedef enum { FT_GLTF_UINT16 = 5123, FT_GLTF_UINT32 = 5125, FT_GLTF_FLOAT = 5126 } FtGltfComponent;

typedef enum { FT_GLTF_NO_TARGET, FT_GLTF_VERTICES = 34962, FT_GLTF_INDICES = 34963 } FtGltfTarget;

typedef struct {
  JsonObject *root;
  GPtrArray *blocks; /* Of GBytes: the binary chunk, a buffer view at a time. */
  gsize n_bytes;
} FtGltf;

FtGltf *ft_gltf_new(void);
void ft_gltf_free(FtGltf *self);

/* Takes `data`, which holds `count` items of `width` components, and may be filled in until the
 * document is written. Returns the accessor's index. */
int ft_gltf_add_accessor(FtGltf *self, gpointer data, gsize count, int width,
                         FtGltfComponent component, FtGltfTarget target);

/* States the least and greatest of an accessor's floats, as positions and times must. */
void ft_gltf_add_bounds(FtGltf *self, int accessor);

gboolean ft_gltf_write(FtGltf *self, GOutputStream *stream, GCancellable *cancellable,
                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtGltf, ft_gltf_free)
