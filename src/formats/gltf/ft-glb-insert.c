/* Adds to a copied document the joint that its model has gained above the hips. */
#include "ft-glb-parts.h"
#include "ft-json-read.h"
#include "ft-json.h"

#define MATRIX_SIZE (16 * sizeof(float))

static int
find_index(JsonObject *object, const char *key, int wanted)
{
  for (int i = 0; i < ft_json_count(object, key); i++) {
    if (ft_json_get_index_at(object, key, i) == wanted)
      return i;
  }
  return -1;
}

static void
replace_index(JsonObject *object, const char *key, int old, int added)
{
  int place = find_index(object, key, old);

  if (place >= 0)
    json_node_set_int(json_array_get_element(json_object_get_array_member(object, key), place),
                      added);
}

/* It is bound where the joint below it says that its parent was. */
static void
add_to_skin(FtGltf *gltf, JsonObject *skin, int added, const FtNode *below)
{
  JsonObject *accessor = ft_json_get_object_at(gltf->root, "accessors",
                                               ft_json_get_index(skin, "inverseBindMatrices", -1));
  gint64 view = ft_json_get_index(accessor, "bufferView", -1),
         start = ft_json_get_index(accessor, "byteOffset", 0);
  gsize n = ft_json_count(skin, "joints"), size = 0;
  const guint8 *bytes = view >= 0 ? g_bytes_get_data(gltf->blocks->pdata[view], &size) : NULL;
  int place = find_index(skin, "joints", below->source);

  if (ft_json_get_index(skin, "skeleton", -1) == below->source)
    json_object_set_int_member(skin, "skeleton", added);
  if (place < 0 || bytes == NULL || start + n * MATRIX_SIZE > size ||
      json_object_has_member(accessor, "sparse"))
    return;

  float(*matrices)[16] = memcpy(g_malloc((n + 1) * MATRIX_SIZE), bytes + start, n * MATRIX_SIZE);
  double own[16];

  for (int i = 0; i < 16; i++)
    own[i] = matrices[place][i];

  FtAffine inverse = ft_affine_multiply(below->rest, ft_affine_from_matrix(own));

  ft_affine_to_matrix(&inverse, matrices[n]);
  ft_json_append_int(skin, "joints", added);
  json_object_set_int_member(
      skin, "inverseBindMatrices",
      ft_gltf_add_accessor(gltf, matrices, n + 1, 16, FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
}

int
ft_glb_insert_joint(FtGltf *gltf, const FtArmature *armature, int node)
{
  const FtNode *below = ft_model_get_node(ft_clip_get_info(armature->clip)->skin->model, node + 1);
  int added = ft_json_count(gltf->root, "nodes");

  for (int i = 0; i < added; i++)
    replace_index(ft_json_get_object_at(gltf->root, "nodes", i), "children", below->source, added);
  for (int i = 0; i < ft_json_count(gltf->root, "scenes"); i++)
    replace_index(ft_json_get_object_at(gltf->root, "scenes", i), "nodes", below->source, added);
  for (int i = 0; i < ft_json_count(gltf->root, "skins"); i++)
    add_to_skin(gltf, ft_json_get_object_at(gltf->root, "skins", i), added, below);

  JsonObject *object = ft_json_append_object(gltf->root, "nodes", NULL);

  json_object_set_string_member(object, "name", armature->nodes[node].name);
  ft_json_append_int(object, "children", below->source);
  ft_gltf_place_node(object, &armature->nodes[node].rest);
  ft_gltf_place_node(ft_json_get_object_at(gltf->root, "nodes", below->source),
                     &armature->nodes[node + 1].rest);
  return added;
}
