#include "ft-model-builder.h"

#include "ft-error.h"
#include "ft-export-space.h"
#include "ft-names.h"

#include <glib/gi18n.h>

#define MOST_MISSING_NAMED 8

int
ft_build_node(FtReading *reading, const char *name, int parent, FtAffine local, int depth)
{
  GArray *nodes = reading->asset->model->nodes;

  if (nodes->len >= FT_MAX_NODES || depth >= FT_MAX_DEPTH)
    ft_reading_exceed(reading, _("its nodes are past the limit of %d, or of %d levels"),
                      FT_MAX_NODES, FT_MAX_DEPTH);
  if (!ft_affine_is_within(&local, FT_MAX_MODEL_MAGNITUDE))
    ft_reading_fail_at(reading, name);
  if (!ft_reading_allow(reading, (double)strlen(name)))
    return FT_NO_NODE;
  g_array_append_vals(nodes, &(FtNode){g_utf8_make_valid(name, -1), parent, local, local}, 1);
  return (int)nodes->len - 1;
}

static int
count_joints(const FtModel *model)
{
  int n_joints = 0;

  for (int i = 0; i < (int)model->nodes->len; i++)
    n_joints += ft_model_get_node(model, i)->is_joint;
  return n_joints;
}

/* A file may have motion and no skin to name its bones, or be nothing but a skeleton. */
static void
guess_bones(FtModel *model)
{
  FtNode *nodes = ft_model_get_node(model, 0), *end = nodes + model->nodes->len;
  gboolean is_bare = model->nodes->len > 1;

  for (const FtNode *node = nodes; node < end; node++)
    is_bare &= !node->is_keyed && !node->has_mesh;
  for (FtNode *node = nodes; node < end; node++)
    node->is_joint = node->is_keyed || is_bare;
}

gboolean
ft_build_joints(FtReading *reading)
{
  FtModel *model = reading->asset->model;
  int n_nodes = (int)model->nodes->len;
  g_autofree guint8 *is_carried = g_new0(guint8, n_nodes + 1);

  if (n_nodes > 0 && count_joints(model) == 0)
    guess_bones(model);
  for (int i = 0; i < n_nodes; i++) {
    FtNode *node = ft_model_get_node(model, i);
    gboolean hangs = node->parent != FT_NO_NODE && is_carried[node->parent];

    is_carried[i] = hangs || node->is_joint;
    node->is_joint |= hangs && (node->is_keyed || !node->has_mesh);
  }
  for (int i = n_nodes - 1; i >= 0; i--) {
    const FtNode *node = ft_model_get_node(model, i);

    if (node->is_joint && node->parent != FT_NO_NODE && is_carried[node->parent])
      ft_model_get_node(model, node->parent)->is_joint = TRUE;
  }
  if (count_joints(model) == 0)
    return ft_reading_fail(reading, _("the file has no skeleton and no motion"));
  if (count_joints(model) > FT_MAX_JOINTS)
    return ft_reading_exceed(reading, _("there are more joints than the limit of %d"),
                             FT_MAX_JOINTS);
  return TRUE;
}

int
ft_build_image(FtReading *reading, const char *name, GBytes *bytes)
{
  GArray *images = reading->asset->model->images;
  g_autofree char *valid = g_utf8_make_valid(name, (gssize)MIN(strlen(name), 200));
  g_autofree char *printable = ft_name_make_printable(valid);

  if (bytes == NULL) {
    if (reading->warnings->len < MOST_MISSING_NAMED)
      ft_warn(reading->warnings, "texture-missing",
              _("the texture “%s” is not in the file’s folder, so its colours are missing"),
              printable);
    return FT_NO_IMAGE;
  }
  g_array_append_vals(images, &(FtTexture){g_steal_pointer(&printable), bytes}, 1);
  return (int)images->len - 1;
}

int
ft_build_material(FtReading *reading, const FtMaterial *material)
{
  GArray *materials = reading->asset->model->materials;
  FtMaterial copy = *material;

  copy.name = g_utf8_make_valid(material->name, -1);
  for (int i = 0; i < 4; i++)
    copy.colour[i] = copy.colour[i] > 0 ? MIN(copy.colour[i], 1) : 0;
  g_array_append_val(materials, copy);
  return (int)materials->len - 1;
}

FtMeshBuilder
ft_build_mesh(FtReading *reading, const char *name, FtAffine placement)
{
  const FtModel *model = reading->asset->model;

  return (FtMeshBuilder){reading, name, (int)model->pieces->len,
                         fabs(ft_affine_get_volume(&placement)) > 1e-18 ? placement
                                                                        : FT_AFFINE_IDENTITY,
                         model->binds->len};
}

gboolean
ft_build_bind(FtMeshBuilder *mesh, int node, FtAffine to_node)
{
  FtBind bind = {node, ft_affine_multiply(to_node, ft_affine_invert(mesh->placement))};

  if (!ft_affine_is_within(&bind.to_node, FT_MAX_MODEL_MAGNITUDE))
    return ft_reading_fail_at(mesh->reading, mesh->name);
  g_array_append_val(mesh->reading->asset->model->binds, bind);
  return ft_reading_allow(mesh->reading, sizeof bind);
}

gboolean
ft_build_rigid_bind(FtMeshBuilder *mesh, int node, FtAffine to_node)
{
  const FtModel *model = mesh->reading->asset->model;

  for (; node != FT_NO_NODE; node = ft_model_get_node(model, node)->parent) {
    if (ft_model_get_node(model, node)->is_joint)
      return ft_build_bind(mesh, node, to_node);
    to_node = ft_affine_multiply(ft_model_get_node(model, node)->stored, to_node);
  }
  return FALSE;
}

void
ft_build_piece(FtMeshBuilder *mesh, int material)
{
  FtModel *model = mesh->reading->asset->model;
  FtPiece piece = {g_utf8_make_valid(mesh->name, (gssize)MIN(strlen(mesh->name), 200)), mesh->index,
                   material, .first_vertex = model->vertices->len,
                   .first_index = model->indices->len};

  g_array_append_val(model->pieces, piece);
}

static FtPiece *
get_piece(const FtModel *model)
{
  return &g_array_index(model->pieces, FtPiece, model->pieces->len - 1);
}

static gboolean
refuse_size(FtReading *reading)
{
  return ft_reading_exceed(reading, _("its skin is past the limit of %d vertices or %d triangles"),
                           FT_MAX_VERTICES, FT_MAX_TRIANGLES);
}

gboolean
ft_build_triangle(FtMeshBuilder *mesh, const guint32 corners[3])
{
  FtModel *model = mesh->reading->asset->model;
  FtPiece *piece = get_piece(model);
  gboolean is_mirrored = ft_affine_get_volume(&mesh->placement) < 0;
  guint32 indices[3];

  if (model->indices->len >= 3 * FT_MAX_TRIANGLES)
    return refuse_size(mesh->reading);
  for (int i = 0; i < 3; i++)
    indices[i] = piece->first_vertex + corners[is_mirrored ? 2 - i : i];
  g_array_append_vals(model->indices, indices, 3);
  piece->n_indices += 3;
  return TRUE;
}

/* Leaves the heaviest first, and drops any without weight. Returns how many are left. */
static int
sort_influences(FtInfluence *influences, int n)
{
  int n_kept = 0;

  for (int i = 0; i < n; i++) {
    FtInfluence next = influences[i];
    int at = n_kept;

    if (!(next.weight > 1e-7F && next.weight < 1e7F))
      continue;
    for (n_kept++; at > 0 && influences[at - 1].weight < next.weight; at--)
      influences[at] = influences[at - 1];
    influences[at] = next;
  }
  return n_kept;
}

gboolean
ft_build_vertex(FtMeshBuilder *mesh, FtSkinVertex vertex, FtInfluence *influences, int n)
{
  FtModel *model = mesh->reading->asset->model;
  FtVec3 position = ft_affine_point(&mesh->placement, ft_vec3_from_floats(vertex.position));
  FtVec3 normal = ft_affine_direction(&mesh->placement, ft_vec3_from_floats(vertex.normal));
  FtInfluence whole = {0, 1};
  float sum = 0;

  if (model->vertices->len >= FT_MAX_VERTICES)
    return refuse_size(mesh->reading);
  n = sort_influences(influences, n);
  if (n == 0) {
    influences = &whole;
    n = 1;
  }
  for (int i = 0; i < n; i++) {
    sum += influences[i].weight;
    if (influences[i].bind >= model->binds->len - mesh->first_bind)
      return ft_reading_fail_at(mesh->reading, mesh->name);
  }
  if (!(ft_vec3_length(position) < FT_MAX_MODEL_MAGNITUDE))
    return ft_reading_fail_at(mesh->reading, mesh->name);
  ft_vec3_to_floats(position, vertex.position);
  ft_vec3_to_floats(isfinite(ft_vec3_length(normal)) ? ft_vec3_normalize(normal) : (FtVec3){0},
                    vertex.normal);
  for (int i = 0; i < 2; i++)
    vertex.uv[i] = isfinite(vertex.uv[i]) ? vertex.uv[i] : 0;
  vertex.first_influence = model->influences->len;
  vertex.n_influences = n;
  g_array_append_val(model->vertices, vertex);
  g_array_append_vals(model->influences, influences, n);
  for (int i = 0; i < n; i++) {
    FtInfluence *kept = &ft_model_get_influences(model, &vertex)[i];

    *kept = (FtInfluence){kept->bind + mesh->first_bind, kept->weight / sum};
  }
  get_piece(model)->n_vertices++;
  return TRUE;
}

void
ft_build_credit(FtReading *reading, const char *key, const char *text)
{
  if (text == NULL || *text == '\0')
    return;
  g_ptr_array_add(reading->asset->model->credits, g_utf8_make_valid(key, -1));
  g_ptr_array_add(reading->asset->model->credits, g_utf8_make_valid(text, -1));
}
