/* A glTF document while it is read: what the files of its reader share. */
#pragma once

#include "ft-json-read.h"
#include "ft-model-builder.h"

typedef struct {
  FtReading *reading;
  FtModel *model;
  JsonObject *root;
  int n_nodes;
  int *nodes; /* The model's, by the document's; FT_NO_NODE outside the scene. */
} FtGltfSource;

static inline int
ft_gltf_find_node(const FtGltfSource *self, gint64 index)
{
  return index >= 0 && index < self->n_nodes ? self->nodes[index] : FT_NO_NODE;
}

/* As its JSON has it. */
FtPlacing ft_gltf_read_placing(JsonObject *node);

/* What a "uri" holds or names; else NULL. */
GBytes *ft_gltf_follow_uri(FtReading *reading, const char *uri);

/* Each is FALSE once the reading has an error. Takes and humanoid bones come before the choice of
 * joints, and meshes after it. */
gboolean ft_gltf_read_takes(FtGltfSource *self);
void ft_gltf_read_humanoid(FtGltfSource *self);
gboolean ft_gltf_read_meshes(FtGltfSource *self);

/* A material of the model, with what it takes to find a vertex's place in its image. */
typedef struct {
  int material;
  int uv_set;
  double uv_offset[2], uv_scale[2], uv_turn;
} FtGltfPaint;

/* One for each material, and a last for primitives that name none. */
FtGltfPaint *ft_gltf_read_paints(FtGltfSource *self);
