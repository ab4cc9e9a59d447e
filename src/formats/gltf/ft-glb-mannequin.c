/* The viewport's figure as a skinned mesh, for a clip that has no skin of its own. */
#include "ft-figure-mesh.h"
#include "ft-glb-parts.h"
#include "ft-names.h"

static int
add_material(FtGltf *gltf, FtSide side)
{
  static const char *const names[] = {"Left", "Right", "Centre"};
  static const double linear_colours[][4] = {
      {0.07, 0.28, 0.78, 1}, {0.89, 0.26, 0.05, 1}, {0.58, 0.57, 0.55, 1}};
  int index = 0;
  JsonObject *material = ft_json_append_object(gltf->root, "materials", &index);
  JsonObject *surface = ft_json_add_object(material, "pbrMetallicRoughness");

  json_object_set_string_member(material, "name", names[side]);
  ft_json_set_numbers(surface, "baseColorFactor", linear_colours[side], 4);
  ft_json_set_number(surface, "metallicFactor", 0);
  ft_json_set_number(surface, "roughnessFactor", 0.625);
  return index;
}

static void
add_side(FtGltf *gltf, JsonObject *mesh, const FtSurface *surface, FtSide side)
{
  JsonObject *primitive = ft_json_append_object(mesh, "primitives", NULL);
  JsonObject *attributes = ft_json_add_object(primitive, "attributes");
  const FtVertex *first = (const FtVertex *)surface->vertices->data;
  const GArray *indices = surface->indices;
  gsize n = surface->vertices->len, stride = sizeof *first;

  ft_gltf_add_attribute(gltf, attributes, "POSITION", first->position, stride, n, 3, FT_GLTF_FLOAT);
  ft_gltf_add_attribute(gltf, attributes, "NORMAL", first->normal, stride, n, 3, FT_GLTF_FLOAT);
  ft_gltf_add_attribute(gltf, attributes, "JOINTS_0", first->joints, stride, n, 4, FT_GLTF_UINT16);
  ft_gltf_add_attribute(gltf, attributes, "WEIGHTS_0", first->weights, stride, n, 4, FT_GLTF_FLOAT);
  json_object_set_int_member(primitive, "material", add_material(gltf, side));
  json_object_set_int_member(
      primitive, "indices",
      ft_gltf_add_accessor(gltf, g_memdup2(indices->data, indices->len * sizeof(guint32)),
                           indices->len, 1, FT_GLTF_UINT32, FT_GLTF_INDICES));
}

/* For the nodes that are no bones: the one that holds them, and the figure's. */
static GStrv
name_nodes(const FtArmature *armature)
{
  GStrv names = g_new0(char *, armature->n_nodes + 3);

  for (int i = 0; i < armature->n_nodes; i++)
    names[i] = g_strdup(armature->nodes[i].name);
  names[armature->n_nodes] = g_strdup("Armature");
  names[armature->n_nodes + 1] = g_strdup("Figure");
  ft_names_make_unique(names);
  return names;
}

void
ft_glb_add_mannequin(FtGltf *gltf, const FtArmature *armature, const FtTransform *stance)
{
  g_autoptr(FtFigureMesh) figure = ft_figure_mesh_new(armature->clip, stance);
  g_autofree FtAffine *inverses = ft_glb_invert_rest(armature);
  g_auto(GStrv) names = name_nodes(armature);

  ft_glb_add_nodes(gltf, armature, names[armature->n_nodes]);

  int skin = ft_glb_add_skin(gltf, armature, inverses);
  JsonObject *mesh = figure->n_capsules > 0
                         ? ft_glb_add_skinned_mesh(gltf, names[armature->n_nodes + 1], skin)
                         : NULL;

  for (FtSide side = FT_LEFT; side <= FT_CENTRE; side++) {
    if (figure->sides[side].indices->len > 0)
      add_side(gltf, mesh, &figure->sides[side], side);
  }
}
