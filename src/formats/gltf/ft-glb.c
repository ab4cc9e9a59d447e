#include "ft-glb.h"

#include "ft-error.h"
#include "ft-export-space.h"
#include "ft-figure-mesh.h"
#include "ft-glb-animation.h"
#include "ft-names.h"
#include "ft-standing.h"

#include <glib/gi18n.h>
#include <string.h>

/* Engines number a skin's bones in 16 bits. */
#define MAX_BONES G_MAXUINT16

/* Nodes are the joints, then the tips, then the armature that holds them, then the figure. */
typedef struct {
  FtClip *clip;
  const FtSkeleton *skeleton;
  FtGltf *gltf;
  int n_bones;
  FtTransform *bind; /* Local, for every bone, in metres with Y up. */
} Writer;

static int
get_parent(const Writer *self, int bone)
{
  int tip = bone - self->skeleton->n_joints;

  return tip < 0 ? self->skeleton->joints[bone].parent : self->skeleton->tips[tip].joint;
}

static GStrv
list_node_names(const Writer *self)
{
  GStrv names = g_new0(char *, self->n_bones + 3);

  for (int i = 0; i < self->n_bones; i++)
    names[i] = i < self->skeleton->n_joints
                   ? ft_name_make_printable(self->skeleton->joints[i].label)
                   : g_strconcat(names[get_parent(self, i)], "_end", NULL);
  names[self->n_bones] = g_strdup("Armature");
  names[self->n_bones + 1] = g_strdup("Figure");
  ft_names_make_unique(names);
  return names;
}

/* The schema refuses a part that is past ±1 by even the last digit. */
static void
set_rotation(JsonObject *node, FtQuat rotation)
{
  FtQuat q = ft_quat_normalize(rotation);
  double parts[] = {q.x, q.y, q.z, q.w};

  for (int i = 0; i < 4; i++)
    parts[i] = CLAMP(parts[i], -1, 1);
  ft_json_set_numbers(node, "rotation", parts, 4);
}

/* Returns the figure's node, if it is to have one. */
static JsonObject *
add_nodes(Writer *self, gboolean has_figure)
{
  int n_nodes = self->n_bones + 1 + has_figure;
  g_auto(GStrv) names = list_node_names(self);
  g_autofree JsonObject **nodes = g_new0(JsonObject *, self->n_bones + 2);
  JsonObject *scene = ft_json_append_object(self->gltf->root, "scenes", NULL);

  json_object_set_int_member(self->gltf->root, "scene", 0);
  for (int i = 0; i < n_nodes; i++) {
    nodes[i] = ft_json_append_object(self->gltf->root, "nodes", NULL);
    json_object_set_string_member(nodes[i], "name", names[i]);
    if (i >= self->n_bones)
      ft_json_append_int(scene, "nodes", i);
  }
  for (int i = 0; i < self->n_bones; i++) {
    int parent = get_parent(self, i);

    ft_json_append_int(nodes[parent != FT_NO_JOINT ? parent : self->n_bones], "children", i);
    ft_json_set_numbers(nodes[i], "translation", self->bind[i].position.at, 3);
    set_rotation(nodes[i], self->bind[i].rotation);
  }
  return nodes[self->n_bones + 1];
}

static void
add_skin(Writer *self)
{
  JsonObject *skin = ft_json_append_object(self->gltf->root, "skins", NULL);
  g_autofree FtTransform *world = g_memdup2(self->bind, sizeof *world * self->n_bones);
  float(*inverses)[4][4] = g_malloc0_n(self->n_bones, sizeof *inverses);

  ft_pose_to_world(self->skeleton, world);
  for (int i = 0; i < self->n_bones; i++) {
    if (i >= self->skeleton->n_joints) {
      const FtTransform *joint = &world[get_parent(self, i)];

      world[i] = (FtTransform){ft_transform_point(joint, world[i].position), joint->rotation};
    }

    FtQuat unturn = ft_quat_invert(world[i].rotation);

    for (int column = 0; column < 3; column++)
      ft_vec3_to_floats(ft_quat_rotate(unturn, ft_vec3_along(column, 1)), inverses[i][column]);
    ft_vec3_to_floats(ft_quat_rotate(unturn, ft_vec3_scale(world[i].position, -1)), inverses[i][3]);
    inverses[i][3][3] = 1;
    ft_json_append_int(skin, "joints", i);
  }
  json_object_set_int_member(skin, "inverseBindMatrices",
                             ft_gltf_add_accessor(self->gltf, inverses, self->n_bones, 16,
                                                  FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
}

static int
add_material(Writer *self, FtSide side)
{
  static const char *const names[] = {"Left", "Right", "Centre"};
  static const double linear_colours[][4] = {
      {0.07, 0.28, 0.78, 1}, {0.89, 0.26, 0.05, 1}, {0.58, 0.57, 0.55, 1}};
  int index = 0;
  JsonObject *material = ft_json_append_object(self->gltf->root, "materials", &index);
  JsonObject *surface = ft_json_add_object(material, "pbrMetallicRoughness");

  json_object_set_string_member(material, "name", names[side]);
  ft_json_set_numbers(surface, "baseColorFactor", linear_colours[side], 4);
  ft_json_set_number(surface, "metallicFactor", 0);
  ft_json_set_number(surface, "roughnessFactor", 0.625);
  return index;
}

static void
add_attributes(Writer *self, JsonObject *attributes, const GArray *vertices)
{
  static const struct {
    const char *name;
    gsize offset, size;
    int width;
    FtGltfComponent component;
  } fields[] = {
      {"POSITION", offsetof(FtVertex, position), sizeof(float[3]), 3, FT_GLTF_FLOAT},
      {"NORMAL", offsetof(FtVertex, normal), sizeof(float[3]), 3, FT_GLTF_FLOAT},
      {"JOINTS_0", offsetof(FtVertex, joints), sizeof(guint16[4]), 4, FT_GLTF_UINT16},
      {"WEIGHTS_0", offsetof(FtVertex, weights), sizeof(float[4]), 4, FT_GLTF_FLOAT},
  };

  for (size_t f = 0; f < G_N_ELEMENTS(fields); f++) {
    char *data = g_malloc_n(vertices->len, fields[f].size);

    for (gsize i = 0; i < vertices->len; i++)
      memcpy(data + i * fields[f].size, vertices->data + i * sizeof(FtVertex) + fields[f].offset,
             fields[f].size);
    json_object_set_int_member(attributes, fields[f].name,
                               ft_gltf_add_accessor(self->gltf, data, vertices->len,
                                                    fields[f].width, fields[f].component,
                                                    FT_GLTF_VERTICES));
  }
  ft_gltf_add_bounds(self->gltf, (int)json_object_get_int_member(attributes, "POSITION"));
}

static void
add_figure(Writer *self, JsonObject *node, const FtFigureMesh *figure)
{
  JsonObject *mesh = ft_json_append_object(self->gltf->root, "meshes", NULL);

  json_object_set_int_member(node, "mesh", 0);
  json_object_set_int_member(node, "skin", 0);
  json_object_set_string_member(mesh, "name", "Figure");
  for (FtSide side = FT_LEFT; side <= FT_CENTRE; side++) {
    const GArray *indices = figure->sides[side].indices;

    if (indices->len == 0)
      continue;

    JsonObject *primitive = ft_json_append_object(mesh, "primitives", NULL);

    add_attributes(self, ft_json_add_object(primitive, "attributes"), figure->sides[side].vertices);
    json_object_set_int_member(primitive, "material", add_material(self, side));
    json_object_set_int_member(
        primitive, "indices",
        ft_gltf_add_accessor(self->gltf, g_memdup2(indices->data, indices->len * sizeof(guint32)),
                             indices->len, 1, FT_GLTF_UINT32, FT_GLTF_INDICES));
  }
}

static void
add_body(Writer *self, const FtTransform *stance)
{
  if (stance != NULL)
    memcpy(self->bind, stance, self->skeleton->n_joints * sizeof *stance);
  else
    ft_standing_pose_find(self->clip, self->bind);

  g_autoptr(FtFigureMesh) figure = ft_figure_mesh_new(self->clip, self->bind);

  ft_clip_pose_to_y_up_metres(self->clip, self->bind);
  for (int t = 0; t < self->skeleton->n_tips; t++)
    self->bind[self->skeleton->n_joints + t] =
        (FtTransform){ft_vec3_scale(self->skeleton->tips[t].offset,
                                    ft_clip_get_info(self->clip)->metres_per_unit),
                      FT_QUAT_IDENTITY};

  JsonObject *node = add_nodes(self, figure->n_capsules > 0);

  add_skin(self);
  if (node != NULL)
    add_figure(self, node, figure);
}

gboolean
ft_glb_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
             GCancellable *cancellable, GError **error)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  int n_bones = skeleton->n_joints + skeleton->n_tips;

  if (n_bones > MAX_BONES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the skeleton has too many End Sites for a GLB file"));
    return FALSE;
  }

  g_autoptr(FtGltf) gltf = ft_gltf_new();
  g_autofree FtTransform *bind = g_new(FtTransform, n_bones);
  Writer self = {clip, skeleton, gltf, n_bones, bind};
  const char *name = options != NULL && options->name != NULL ? options->name : "Motion";

  add_body(&self, options != NULL ? options->stance : NULL);
  return ft_glb_add_animation(gltf, clip, bind, name, cancellable, error) &&
         ft_gltf_write(gltf, stream, cancellable, error);
}
