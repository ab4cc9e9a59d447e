/* The meshes and materials of a model that has no glTF document to copy. */
#include "ft-export-space.h"
#include "ft-glb-parts.h"
#include "ft-json-read.h"

#include <glib/gi18n.h>

#define NONE (-1)

typedef struct {
  FtGltf *gltf;
  const FtArmature *armature;
  const FtModel *model;
  guint16 *slots; /* By the armature's node: its number among the bones. */
  int *binds;     /* Likewise: the one that the next skin has for it, or NONE. */
} Writer;

static void
add_credits(const Writer *self)
{
  JsonObject *asset = ft_json_get_object(self->gltf->root, "asset");
  const GPtrArray *credits = self->model->credits;
  JsonObject *extras = credits->len > 0 ? ft_json_add_object(asset, "extras") : NULL;

  if (self->model->copyright != NULL)
    json_object_set_string_member(asset, "copyright", self->model->copyright);
  for (guint i = 0; i < credits->len; i += 2) {
    const char *known = ft_json_get_string(extras, credits->pdata[i]);
    g_autofree char *text = known != NULL && !g_str_equal(known, credits->pdata[i + 1])
                                ? g_strjoin("; ", known, credits->pdata[i + 1], NULL)
                                : g_strdup(credits->pdata[i + 1]);

    json_object_set_string_member(extras, credits->pdata[i], text);
  }
}

/* Returns its texture, or NONE. */
static int
add_image(const Writer *self, const FtTexture *image, FtWarnings *warnings)
{
  const char *type = ft_gltf_get_image_type(image->bytes);
  int index = 0, view = 0;

  if (type == NULL) {
    if (warnings != NULL)
      ft_warn(warnings, "texture-left-out",
              _("the texture “%s” is left out, since a GLB takes only PNG and JPEG"), image->name);
    return NONE;
  }

  JsonObject *object = ft_json_append_object(self->gltf->root, "images", &index);

  ft_gltf_add_view(self->gltf, image->bytes, &view);
  json_object_set_string_member(object, "name", image->name);
  json_object_set_string_member(object, "mimeType", type);
  json_object_set_int_member(object, "bufferView", view);
  json_object_set_int_member(ft_json_append_object(self->gltf->root, "textures", NULL), "source",
                             index);
  return index;
}

static void
add_material(const Writer *self, const FtMaterial *material, int texture)
{
  JsonObject *object = ft_json_append_object(self->gltf->root, "materials", NULL);
  JsonObject *surface = ft_json_add_object(object, "pbrMetallicRoughness");
  const float *colour = material->colour;

  json_object_set_string_member(object, "name", material->name);
  json_object_set_boolean_member(object, "doubleSided", material->is_two_sided);
  ft_json_set_numbers(surface, "baseColorFactor",
                      (double[]){colour[0], colour[1], colour[2], colour[3]}, 4);
  ft_json_set_number(surface, "metallicFactor", 0);
  ft_json_set_number(surface, "roughnessFactor", 0.625);
  if (texture != NONE)
    json_object_set_int_member(ft_json_add_object(surface, "baseColorTexture"), "index", texture);
  if (material->cutoff > 0) {
    json_object_set_string_member(object, "alphaMode", "MASK");
    ft_json_set_number(object, "alphaCutoff", material->cutoff);
  }
}

static void
add_paint(const Writer *self, FtWarnings *warnings)
{
  const FtModel *model = self->model;
  g_autofree int *textures = g_new0(int, model->images->len + 1);

  for (guint i = 0; i < model->images->len; i++)
    textures[i] = add_image(self, &g_array_index(model->images, FtTexture, i), warnings);
  for (guint i = 0; i < model->materials->len; i++) {
    const FtMaterial *material = &g_array_index(model->materials, FtMaterial, i);

    add_material(self, material, material->image != FT_NO_IMAGE ? textures[material->image] : NONE);
  }
}

static int
get_node(const Writer *self, guint bind)
{
  return self->armature->by_model_node[ft_model_get_bind(self->model, bind)->node];
}

/* Four to a set. FALSE if no vertex has any in this one. */
static gboolean
add_weights(const Writer *self, JsonObject *attributes, const FtPiece *piece, guint set)
{
  g_autofree guint16(*joints)[4] = g_malloc0_n(piece->n_vertices, sizeof *joints);
  g_autofree float(*weights)[4] = g_malloc0_n(piece->n_vertices, sizeof *weights);
  g_autofree char *joints_name = g_strdup_printf("JOINTS_%u", set);
  g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%u", set);
  gboolean has_any = FALSE;

  for (guint v = 0; v < piece->n_vertices; v++) {
    const FtSkinVertex *vertex = ft_model_get_vertex(self->model, piece->first_vertex + v);
    const FtInfluence *influences = ft_model_get_influences(self->model, vertex);

    for (guint i = 4 * set; i < MIN(4 * set + 4, vertex->n_influences); i++) {
      joints[v][i % 4] = self->slots[get_node(self, influences[i].bind)];
      weights[v][i % 4] = influences[i].weight;
      has_any = TRUE;
    }
  }
  if (!has_any)
    return FALSE;
  ft_gltf_add_attribute(self->gltf, attributes, joints_name, joints, sizeof *joints,
                        piece->n_vertices, 4, FT_GLTF_UINT16);
  ft_gltf_add_attribute(self->gltf, attributes, weights_name, weights, sizeof *weights,
                        piece->n_vertices, 4, FT_GLTF_FLOAT);
  return TRUE;
}

static void
add_piece(const Writer *self, JsonObject *mesh, const FtPiece *piece)
{
  const FtAffine *move = &self->armature->from_model;
  JsonObject *primitive = ft_json_append_object(mesh, "primitives", NULL);
  JsonObject *attributes = ft_json_add_object(primitive, "attributes");
  gsize n = piece->n_vertices, stride = sizeof(FtSkinVertex);
  g_autofree FtSkinVertex *moved =
      g_memdup2(ft_model_get_vertex(self->model, piece->first_vertex), n * stride);
  guint32 *indices = g_new(guint32, piece->n_indices);
  gboolean is_tinted = FALSE;

  for (FtSkinVertex *vertex = moved; vertex < moved + n; vertex++) {
    ft_vec3_to_floats(ft_affine_point(move, ft_vec3_from_floats(vertex->position)),
                      vertex->position);
    ft_vec3_to_floats(
        ft_vec3_normalize(ft_affine_direction(move, ft_vec3_from_floats(vertex->normal))),
        vertex->normal);
    is_tinted |= (vertex->colour[0] & vertex->colour[1] & vertex->colour[2]) != 255;
  }
  for (guint i = 0; i < piece->n_indices; i++)
    indices[i] =
        g_array_index(self->model->indices, guint32, piece->first_index + i) - piece->first_vertex;
  ft_gltf_add_attribute(self->gltf, attributes, "POSITION", moved->position, stride, n, 3,
                        FT_GLTF_FLOAT);
  ft_gltf_add_attribute(self->gltf, attributes, "NORMAL", moved->normal, stride, n, 3,
                        FT_GLTF_FLOAT);
  ft_gltf_add_attribute(self->gltf, attributes, "TEXCOORD_0", moved->uv, stride, n, 2,
                        FT_GLTF_FLOAT);
  if (is_tinted)
    ft_gltf_add_attribute(self->gltf, attributes, "COLOR_0", moved->colour, stride, n, 4,
                          FT_GLTF_UINT8);
  for (guint set = 0; add_weights(self, attributes, piece, set);)
    set++;
  json_object_set_int_member(primitive, "material", piece->material);
  json_object_set_int_member(primitive, "indices",
                             ft_gltf_add_accessor(self->gltf, indices, piece->n_indices, 1,
                                                  FT_GLTF_UINT32, FT_GLTF_INDICES));
}

static void
add_skin(const Writer *self)
{
  const FtArmature *armature = self->armature;
  g_autofree FtAffine *inverses = ft_glb_invert_rest(armature);

  for (int i = 0; i < armature->n_nodes; i++) {
    if (self->binds[i] != NONE)
      inverses[i] = ft_affine_multiply(
          ft_affine_multiply(ft_affine_from_scale(armature->growth),
                             ft_model_get_bind(self->model, self->binds[i])->to_node),
          ft_affine_invert(armature->from_model));
    self->binds[i] = NONE;
  }
  ft_glb_add_skin(self->gltf, armature, inverses);
}

/* Gives the next skin the binds of the mesh that starts at a piece; or, with `only_asks`, returns
 * whether it could have them beside those that it has. */
static gboolean
claim_binds(const Writer *self, guint first_piece, gboolean only_asks)
{
  const FtModel *model = self->model;
  const FtPiece *first = &g_array_index(model->pieces, FtPiece, first_piece), *last = first;

  while (last + 1 < first + (model->pieces->len - first_piece) && last[1].mesh == first->mesh)
    last++;
  for (guint v = first->first_vertex; v < last->first_vertex + last->n_vertices; v++) {
    const FtSkinVertex *vertex = ft_model_get_vertex(model, v);

    for (guint i = 0; i < vertex->n_influences; i++) {
      int bind = (int)ft_model_get_influences(model, vertex)[i].bind;
      int *claim = &self->binds[get_node(self, bind)];

      if (!only_asks)
        *claim = bind;
      else if (*claim != NONE && *claim != bind)
        return FALSE;
    }
  }
  return TRUE;
}

void
ft_glb_add_model(FtGltf *gltf, const FtArmature *armature, FtWarnings *warnings)
{
  const FtModel *model = ft_clip_get_info(armature->clip)->skin->model;
  g_autofree guint16 *slots = g_new0(guint16, armature->n_nodes);
  g_autofree int *binds = g_new0(int, armature->n_nodes);
  Writer self = {gltf, armature, model, slots, binds};
  JsonObject *mesh = NULL;

  for (int i = 0, n_bones = 0; i < armature->n_nodes; n_bones += armature->nodes[i++].is_bone) {
    slots[i] = n_bones;
    binds[i] = NONE;
  }
  add_credits(&self);
  add_paint(&self, warnings);
  /* A skin needs one node above all its bones. */
  ft_glb_add_nodes(gltf, armature, armature->nodes[0].is_bone ? "Armature" : NULL);
  for (guint p = 0; p < model->pieces->len; p++) {
    const FtPiece *piece = &g_array_index(model->pieces, FtPiece, p);

    /* Meshes share a skin unless they were bound in different poses. */
    if (piece->mesh == (int)p) {
      if (!claim_binds(&self, p, TRUE))
        add_skin(&self);
      claim_binds(&self, p, FALSE);
      mesh = ft_glb_add_skinned_mesh(gltf, piece->name, ft_json_count(gltf->root, "skins"));
    }
    add_piece(&self, mesh, piece);
  }
  add_skin(&self);
}
