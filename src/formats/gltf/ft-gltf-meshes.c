/* The meshes of a glTF that a skeleton carries. */
#include "ft-gltf-accessor.h"
#include "ft-gltf-source.h"

#define N_WEIGHT_SETS (FT_MAX_INFLUENCES / 4)
#define MOST_WEIGHT 1000

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

/* Each but the positions may be NULL. */
typedef struct {
  gsize n_vertices, n_indices;
  float *positions, *normals, *uvs, *colours, *indices;
  float *joints[N_WEIGHT_SETS], *weights[N_WEIGHT_SETS];
  guint32 *kept; /* By vertex: its number in the piece plus 1, once a triangle has used it. */
  guint32 n_kept;
} Primitive;

static void
clear_primitive(Primitive *self)
{
  g_free(self->positions);
  g_free(self->normals);
  g_free(self->uvs);
  g_free(self->colours);
  g_free(self->indices);
  for (int i = 0; i < N_WEIGHT_SETS; i++) {
    g_free(self->joints[i]);
    g_free(self->weights[i]);
  }
  g_free(self->kept);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Primitive, clear_primitive)

/* NULL if it is absent. Unless `*count` is 0, there must be as many. */
static float *
read_member(FtGltfSource *self, JsonObject *object, const char *key, int width, gsize *count)
{
  gint64 index = ft_json_get_index(object, key, -1);
  FtAccessor accessor;

  if (index < 0 || !ft_accessor_find(self->reading, self->root, index, &accessor))
    return NULL;
  if (accessor.dense.count < *count) {
    ft_reading_fail_at(self->reading, key);
    return NULL;
  }
  *count = *count > 0 ? *count : accessor.dense.count;
  return ft_accessor_read(self->reading, &accessor, width);
}

static float *
read_set(FtGltfSource *self, JsonObject *attributes, const char *name, int set, int width,
         gsize count)
{
  g_autofree char *key = g_strdup_printf("%s_%d", name, set);

  return read_member(self, attributes, key, width, &count);
}

static gboolean
read_attributes(FtGltfSource *self, JsonObject *object, const FtGltfPaint *paint,
                gboolean is_skinned, Primitive *primitive)
{
  JsonObject *attributes = ft_json_get_object(object, "attributes");
  gsize n = 0;

  primitive->positions = read_member(self, attributes, "POSITION", 3, &n);
  if (primitive->positions == NULL)
    return FALSE;
  primitive->n_vertices = n;
  primitive->normals = read_member(self, attributes, "NORMAL", 3, &n);
  primitive->uvs = read_set(self, attributes, "TEXCOORD", paint->uv_set, 2, n);
  primitive->colours = read_set(self, attributes, "COLOR", 0, 4, n);
  for (int i = 0; i < N_WEIGHT_SETS && is_skinned; i++) {
    primitive->joints[i] = read_set(self, attributes, "JOINTS", i, 4, n);
    primitive->weights[i] = read_set(self, attributes, "WEIGHTS", i, 4, n);
  }
  primitive->indices = read_member(self, object, "indices", 1, &primitive->n_indices);
  if (primitive->indices == NULL)
    primitive->n_indices = n;
  primitive->kept = g_new0(guint32, n);
  return self->reading->error == NULL;
}

/* Blend shapes stay as the file sets them, which is how many a character gets its build. */
static void
morph(FtGltfSource *self, JsonObject *object, const double *weights, int n_weights,
      Primitive *primitive)
{
  for (int t = 0; t < MIN(n_weights, ft_json_count(object, "targets")); t++) {
    gsize n = primitive->n_vertices;
    g_autofree float *moves =
        weights[t] != 0
            ? read_member(self, ft_json_get_object_at(object, "targets", t), "POSITION", 3, &n)
            : NULL;

    for (gsize i = 0; i < 3 * n && moves != NULL; i++)
      primitive->positions[i] += (float)CLAMP(weights[t], -MOST_WEIGHT, MOST_WEIGHT) * moves[i];
  }
}

static void
paint_vertex(FtSkinVertex *vertex, const Primitive *self, const FtGltfPaint *paint, gsize index)
{
  for (gsize i = 0; i < 4; i++) {
    float part = self->colours != NULL ? self->colours[4 * index + i] : 1;

    vertex->colour[i] = part > 0 ? (guint8)lroundf(255 * MIN(part, 1)) : 0;
  }
  if (self->uvs == NULL)
    return;

  double u = self->uvs[2 * index] * paint->uv_scale[0];
  double v = self->uvs[2 * index + 1] * paint->uv_scale[1];
  double sine = sin(paint->uv_turn), cosine = cos(paint->uv_turn);

  vertex->uv[0] = (float)(paint->uv_offset[0] + cosine * u + sine * v);
  vertex->uv[1] = (float)(paint->uv_offset[1] - sine * u + cosine * v);
}

static gboolean
keep_vertex(FtMeshBuilder *mesh, Primitive *self, const FtGltfPaint *paint, gsize index)
{
  FtInfluence influences[FT_MAX_INFLUENCES];
  FtSkinVertex vertex = {0};
  int n = 0;

  for (gsize i = 0; i < 3; i++) {
    vertex.position[i] = self->positions[3 * index + i];
    vertex.normal[i] = self->normals != NULL ? self->normals[3 * index + i] : 0;
  }
  paint_vertex(&vertex, self, paint, index);
  for (int set = 0; set < N_WEIGHT_SETS && self->joints[set] != NULL && self->weights[set] != NULL;
       set++) {
    for (gsize i = 4 * index; i < 4 * index + 4; i++) {
      float joint = self->joints[set][i];

      influences[n++] = (FtInfluence){
          joint >= 0 && joint < FT_MAX_NODES ? (guint32)joint : G_MAXUINT32, self->weights[set][i]};
    }
  }
  self->kept[index] = ++self->n_kept;
  return ft_build_vertex(mesh, vertex, influences, n);
}

/* Which of the indices is a corner of the t-th triangle. */
static gsize
find_corner(gint64 mode, gsize t, gsize corner)
{
  if (mode == TRIANGLE_STRIP)
    return t + (t % 2 == 1 && corner > 0 ? 3 - corner : corner);
  if (mode == TRIANGLE_FAN)
    return corner == 0 ? 0 : t + corner;
  return 3 * t + corner;
}

static gboolean
add_triangles(FtMeshBuilder *mesh, Primitive *self, const FtGltfPaint *paint, gint64 mode)
{
  gsize n_triangles = mode == TRIANGLES ? self->n_indices / 3 : MAX(self->n_indices, 2) - 2;

  if (n_triangles > 0)
    ft_build_piece(mesh, paint->material);
  for (gsize t = 0; t < n_triangles; t++) {
    guint32 corners[3];

    for (gsize c = 0; c < 3; c++) {
      gsize place = find_corner(mode, t, c);
      double index = self->indices != NULL ? self->indices[place] : (double)place;

      if (!(index >= 0 && index < (double)self->n_vertices))
        return ft_reading_fail_at(mesh->reading, "indices");
      if (self->kept[(gsize)index] == 0 && !keep_vertex(mesh, self, paint, (gsize)index))
        return FALSE;
      corners[c] = self->kept[(gsize)index] - 1;
    }
    if (!ft_build_triangle(mesh, corners))
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_skin(FtGltfSource *self, FtMeshBuilder *mesh, JsonObject *skin)
{
  gsize n_joints = ft_json_count(skin, "joints");
  g_autofree float *matrices = read_member(self, skin, "inverseBindMatrices", 16, &n_joints);

  if (ft_json_count(skin, "joints") == 0)
    return ft_reading_fail_at(self->reading, "skins");
  for (gsize i = 0; i < n_joints && self->reading->error == NULL; i++) {
    double matrix[16] = {0};

    for (gsize k = 0; k < 16 && matrices != NULL; k++)
      matrix[k] = matrices[16 * i + k];
    ft_build_bind(mesh, ft_gltf_find_node(self, ft_json_get_index_at(skin, "joints", (gint64)i)),
                  matrices != NULL ? ft_affine_from_matrix(matrix) : FT_AFFINE_IDENTITY);
  }
  return self->reading->error == NULL;
}

static const char *
choose_name(const FtNode *node, JsonObject *mesh)
{
  const char *own = ft_json_get_string(mesh, "name");

  return *node->name != '\0' ? node->name : own != NULL ? own : "Mesh";
}

/* A skinned mesh is where its joints take it, whatever its own node does. */
static void
read_mesh(FtGltfSource *self, int index, const FtAffine *world, const FtGltfPaint *paints)
{
  const FtNode *node = ft_model_get_node(self->model, index);
  JsonObject *holder = ft_json_get_object_at(self->root, "nodes", node->source);
  JsonObject *object =
      ft_json_get_object_at(self->root, "meshes", ft_json_get_index(holder, "mesh", -1));
  gint64 skin = ft_json_get_index(holder, "skin", -1);
  int n_materials = ft_json_count(self->root, "materials");
  FtMeshBuilder mesh = ft_build_mesh(self->reading, choose_name(node, object),
                                     skin >= 0 ? FT_AFFINE_IDENTITY : world[index]);
  JsonObject *shaper = ft_json_count(holder, "weights") > 0 ? holder : object;
  int n_weights = ft_json_count(shaper, "weights");
  g_autofree double *weights = g_new0(double, n_weights + 1);

  ft_json_get_numbers(shaper, "weights", weights, n_weights);
  if (object == NULL)
    ft_reading_fail_at(self->reading, "meshes");
  if (skin >= 0 ? !add_skin(self, &mesh, ft_json_get_object_at(self->root, "skins", skin))
                : !ft_build_rigid_bind(&mesh, index, FT_AFFINE_IDENTITY))
    return;
  for (int i = 0; i < ft_json_count(object, "primitives") && ft_reading_allow(self->reading, 1024);
       i++) {
    JsonObject *given = ft_json_get_object_at(object, "primitives", i);
    const FtGltfPaint *paint =
        &paints[MIN(ft_json_get_index(given, "material", n_materials), n_materials)];
    gint64 mode = ft_json_get_index(given, "mode", TRIANGLES);
    g_auto(Primitive) primitive = {0};

    if (mode < TRIANGLES || mode > TRIANGLE_FAN ||
        !read_attributes(self, given, paint, skin >= 0, &primitive))
      continue;
    morph(self, given, weights, n_weights, &primitive);
    add_triangles(&mesh, &primitive, paint, mode);
  }
}

gboolean
ft_gltf_read_meshes(FtGltfSource *self)
{
  g_autofree FtGltfPaint *paints = ft_gltf_read_paints(self);
  g_autofree FtAffine *world = ft_model_new_world(self->model, FALSE);

  for (int i = 0; i < (int)self->model->nodes->len && self->reading->error == NULL; i++) {
    if (ft_model_get_node(self->model, i)->has_mesh)
      read_mesh(self, i, world, paints);
  }
  return self->reading->error == NULL;
}
