/* A glTF document in the making, and its GLB container. It knows nothing of skeletons. */
#pragma once

#include "ft-affine.h"
#include "ft-json.h"

#define FT_GLB_JSON_CHUNK 0x4E4F534A
#define FT_GLB_BINARY_CHUNK 0x004E4942

typedef enum {
  FT_GLTF_INT8 = 5120,
  FT_GLTF_UINT8,
  FT_GLTF_INT16,
  FT_GLTF_UINT16,
  FT_GLTF_UINT32 = 5125,
  FT_GLTF_FLOAT,
} FtGltfComponent;

typedef enum { FT_GLTF_NO_TARGET, FT_GLTF_VERTICES = 34962, FT_GLTF_INDICES = 34963 } FtGltfTarget;

/* An accessor's type, by its width; NULL where there is none. */
#define FT_GLTF_WIDEST 16
extern const char *const ft_gltf_types[FT_GLTF_WIDEST + 1];

/* In bytes; 0 for what is no component. */
int ft_gltf_get_component_size(int component);

typedef struct {
  JsonObject *root;
  GPtrArray *blocks; /* Of GBytes: the binary chunk, a buffer view at a time. */
  gsize n_bytes;
} FtGltf;

FtGltf *ft_gltf_new(void);
void ft_gltf_free(FtGltf *self);

/* `index`, which may be NULL, gets the view's. */
JsonObject *ft_gltf_add_view(FtGltf *self, GBytes *bytes, int *index);

/* Takes `data`, which holds `count` items of `width` components, and may be filled in until the
 * document is written. Bytes stand for numbers from 0 to 1. Returns the accessor's index. */
int ft_gltf_add_accessor(FtGltf *self, gpointer data, gsize count, int width,
                         FtGltfComponent component, FtGltfTarget target);

/* States the least and greatest of an accessor's floats, as positions and times must. */
void ft_gltf_add_bounds(FtGltf *self, int accessor);

/* A new accessor with a copy of each `stride` bytes' first `width` components, as an attribute. */
void ft_gltf_add_attribute(FtGltf *self, JsonObject *attributes, const char *name,
                           gconstpointer first, gsize stride, gsize count, int width,
                           FtGltfComponent component);

/* In place of any transform that the node had. */
void ft_gltf_place_node(JsonObject *node, const FtPlacing *placing);

/* "image/png", "image/jpeg", or NULL for what glTF does not take. */
const char *ft_gltf_get_image_type(GBytes *bytes);

gboolean ft_gltf_write(FtGltf *self, GOutputStream *stream, GCancellable *cancellable,
                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtGltf, ft_gltf_free)
