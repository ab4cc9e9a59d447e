/* The nodes and skins of a GLB that is made afresh. */
#include "ft-glb-parts.h"
#include "ft-json-read.h"

static JsonObject *
add_node(FtGltf *gltf, const char *name, gboolean is_at_top)
{
  int index = 0;
  JsonObject *node = ft_json_append_object(gltf->root, "nodes", &index);

  json_object_set_string_member(node, "name", name);
  if (is_at_top)
    ft_json_append_int(ft_json_get_object_at(gltf->root, "scenes", 0), "nodes", index);
  return node;
}

void
ft_glb_add_nodes(FtGltf *gltf, const FtArmature *armature, const char *holder)
{
  ft_json_append_object(gltf->root, "scenes", NULL);
  json_object_set_int_member(gltf->root, "scene", 0);
  for (const FtArmatureNode *node = armature->nodes; node < armature->nodes + armature->n_nodes;
       node++)
    ft_gltf_place_node(add_node(gltf, node->name, node->parent == FT_NO_NODE && holder == NULL),
                       &node->rest);
  if (holder != NULL)
    add_node(gltf, holder, TRUE);
  for (int i = 0; i < armature->n_nodes; i++) {
    int parent = armature->nodes[i].parent;

    if (parent != FT_NO_NODE || holder != NULL)
      ft_json_append_int(ft_json_get_object_at(gltf->root, "nodes",
                                               parent != FT_NO_NODE ? parent : armature->n_nodes),
                         "children", i);
  }
}

JsonObject *
ft_glb_add_skinned_mesh(FtGltf *gltf, const char *name, int skin)
{
  int index = 0;
  JsonObject *node = add_node(gltf, name, TRUE);
  JsonObject *mesh = ft_json_append_object(gltf->root, "meshes", &index);

  json_object_set_int_member(node, "mesh", index);
  json_object_set_int_member(node, "skin", skin);
  json_object_set_string_member(mesh, "name", name);
  return mesh;
}

int
ft_glb_add_skin(FtGltf *gltf, const FtArmature *armature, const FtAffine *inverses)
{
  int index = 0, n_bones = 0;
  JsonObject *skin = ft_json_append_object(gltf->root, "skins", &index);
  float(*matrices)[16] = g_malloc0_n(armature->n_nodes, sizeof *matrices);

  for (int i = 0; i < armature->n_nodes; i++) {
    if (!armature->nodes[i].is_bone)
      continue;
    ft_affine_to_matrix(&inverses[i], matrices[n_bones++]);
    ft_json_append_int(skin, "joints", i);
  }
  json_object_set_int_member(
      skin, "inverseBindMatrices",
      ft_gltf_add_accessor(gltf, matrices, n_bones, 16, FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
  return index;
}

FtAffine *
ft_glb_invert_rest(const FtArmature *armature)
{
  FtAffine *inverses = g_new0(FtAffine, armature->n_nodes);

  for (int i = 0; i < armature->n_nodes; i++) {
    const FtArmatureNode *node = &armature->nodes[i];

    inverses[i] = ft_affine_invert(ft_affine_from_placing(node->rest));
    if (node->parent != FT_NO_NODE)
      inverses[i] = ft_affine_multiply(inverses[i], inverses[node->parent]);
  }
  return inverses;
}
