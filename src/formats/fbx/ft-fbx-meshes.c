/* The meshes of an FBX file that a skeleton carries. Their polygons share points, which become a
 * vertex for each normal and each place in the image that they have. */
#include "ft-fbx-weights.h"

#include <string.h>

#define MOST_TWINS_SOUGHT 16

typedef enum { BY_CORNER, BY_POINT, BY_POLYGON, ALL_SAME } Mapping;

/* Something that a mesh has at each corner. */
typedef struct {
  FtFbxNumbers values, indices;
  Mapping mapping;
  gsize width;
} Layer;

typedef struct {
  guint32 first, end; /* Its corners. */
  guint32 index, material;
} Polygon;

typedef struct {
  FtMeshBuilder builder;
  FtFbxNumbers points, corners;
  Layer normals, uvs, materials;
  FtFbxWeights weights;
  guint32 *latest; /* By point: the model's newest vertex there, plus 1. */
  GArray *earlier; /* By the piece's vertex: likewise, the one before it. */
} Mesh;

static void
clear_mesh(Mesh *self)
{
  FtFbxNumbers *arrays[] = {&self->points,          &self->corners,    &self->normals.values,
                            &self->normals.indices, &self->uvs.values, &self->uvs.indices,
                            &self->materials.values};

  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    ft_fbx_numbers_clear(arrays[i]);
  ft_fbx_weights_clear(&self->weights);
  g_free(self->latest);
  g_array_unref(self->earlier);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mesh, clear_mesh)

/* `indices` may be NULL. */
static Layer
read_layer(const FtFbxTree *tree, FtReading *reading, const FtFbxRecord *record, const char *values,
           const char *indices, gsize width)
{
  const FtFbxRecord *mapping = ft_fbx_find(record, "MappingInformationType");
  Layer layer = {ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, values)), .width = width};

  layer.mapping = ft_fbx_says(tree, mapping, 0, "ByPolygonVertex") ? BY_CORNER
                  : ft_fbx_says(tree, mapping, 0, "ByPolygon")     ? BY_POLYGON
                  : ft_fbx_says(tree, mapping, 0, "AllSame")       ? ALL_SAME
                                                                   : BY_POINT;
  if (indices != NULL &&
      !ft_fbx_says(tree, ft_fbx_find(record, "ReferenceInformationType"), 0, "Direct"))
    layer.indices = ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, indices));
  return layer;
}

/* Zeros where it has nothing. */
static const double *
look_up(const Layer *self, gsize corner, gsize point, gsize polygon)
{
  static const double zeros[3];
  const gsize places[] = {corner, point, polygon, 0};
  gsize place = places[self->mapping];

  if (self->indices.n > 0) {
    if (place >= self->indices.n ||
        !(self->indices.at[place] >= 0 && self->indices.at[place] < (double)self->values.n))
      return zeros;
    place = (gsize)self->indices.at[place];
  }
  return (place + 1) * self->width <= self->values.n ? self->values.at + place * self->width
                                                     : zeros;
}

static gboolean
looks_alike(const FtSkinVertex *a, const FtSkinVertex *b, FtVec3 normal)
{
  return a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1] &&
         ft_vec3_distance(ft_vec3_from_floats(a->normal), normal) < 0.01;
}

/* Sets `*index` to a corner's vertex in the piece. */
static gboolean
find_vertex(Mesh *self, const Polygon *polygon, gsize corner, guint32 *index)
{
  const FtModel *model = self->builder.reading->asset->model;
  guint32 first = model->vertices->len - self->earlier->len;
  double given = self->corners.at[corner];
  double place = given < 0 ? -given - 1 : given;

  if (!(3 * place + 3 <= (double)self->points.n))
    return ft_reading_fail_at(self->builder.reading, "PolygonVertexIndex");

  gsize point = (gsize)fmax(place, 0);
  const double *normal = look_up(&self->normals, corner, point, polygon->index);
  const double *uv = look_up(&self->uvs, corner, point, polygon->index);
  FtSkinVertex vertex = {.uv = {(float)uv[0], (float)(1 - uv[1])}, .colour = {255, 255, 255, 255}};
  FtVec3 turned = ft_vec3_normalize(
      ft_affine_direction(&self->builder.placement, ft_vec3(normal[0], normal[1], normal[2])));
  FtInfluence influences[FT_MAX_INFLUENCES];

  for (guint32 twin = self->latest[point], n = 0; twin > first && n < MOST_TWINS_SOUGHT; n++) {
    *index = twin - 1 - first;
    if (looks_alike(ft_model_get_vertex(model, twin - 1), &vertex, turned))
      return TRUE;
    twin = g_array_index(self->earlier, guint32, *index);
  }
  for (gsize i = 0; i < 3; i++) {
    vertex.position[i] = (float)self->points.at[3 * point + i];
    vertex.normal[i] = (float)normal[i];
  }
  *index = self->earlier->len;
  g_array_append_val(self->earlier, self->latest[point]);
  self->latest[point] = model->vertices->len + 1;
  return ft_build_vertex(&self->builder, vertex, influences,
                         ft_fbx_weights_get(&self->weights, point, influences));
}

static gboolean
add_polygon(Mesh *self, const Polygon *polygon)
{
  guint32 corners[3] = {0};

  for (guint32 i = 0; i < polygon->end - polygon->first; i++) {
    corners[1] = corners[2];
    if (!find_vertex(self, polygon, polygon->first + i, &corners[i == 0 ? 0 : 2]) ||
        (i >= 2 && !ft_build_triangle(&self->builder, corners)))
      return FALSE;
  }
  return TRUE;
}

static int
compare_materials(gconstpointer a, gconstpointer b)
{
  return (int)((const Polygon *)a)->material - (int)((const Polygon *)b)->material;
}

/* By their materials. A negative index ends each. */
static GArray *
list_polygons(const Mesh *self, guint n_materials)
{
  GArray *polygons = g_array_new(FALSE, FALSE, sizeof(Polygon));
  Polygon next = {0};

  for (guint32 corner = 0; corner < self->corners.n; corner++) {
    if (self->corners.at[corner] >= 0)
      continue;

    double material = *look_up(&self->materials, next.first, 0, next.index);

    next.end = corner + 1;
    next.material = material >= 0 && material < n_materials ? (guint32)material : 0;
    if (next.end - next.first >= 3)
      g_array_append_val(polygons, next);
    next = (Polygon){next.end, .index = next.index + 1};
  }
  if (n_materials > 1)
    g_array_sort(polygons, compare_materials);
  return polygons;
}

static void
add_pieces(Mesh *self, const FtFbxScene *scene, const FtFbxObject *holder)
{
  g_autoptr(GPtrArray) materials = g_ptr_array_new();

  for (const FtFbxLink *link = holder->first_held; link != NULL; link = link->next_held) {
    if (ft_fbx_is(scene, link->held, "Material", NULL))
      g_ptr_array_add(materials, link->held);
  }

  g_autoptr(GArray) polygons = list_polygons(self, materials->len);

  for (guint i = 0; i < polygons->len; i++) {
    const Polygon *polygon = &g_array_index(polygons, Polygon, i);

    if (i == 0 || polygon->material != polygon[-1].material) {
      FtFbxObject *material = materials->len > 0 ? materials->pdata[polygon->material] : NULL;

      ft_build_piece(&self->builder, ft_fbx_read_material(scene, self->builder.reading, material));
      g_array_set_size(self->earlier, 0);
    }
    if (!add_polygon(self, polygon))
      return;
  }
}

static void
read_mesh(const FtFbxScene *scene, FtReading *reading, const FtFbxObject *holder, FtAffine world)
{
  const FtFbxTree *tree = scene->tree;
  const FtFbxRecord *record = ft_fbx_find_held(scene, holder, "Geometry", "Mesh")->record;
  const FtFbxValue *points = ft_fbx_get_value(tree, ft_fbx_find(record, "Vertices"), 0);
  gsize n_points = points != NULL ? points->count / 3 : 0;
  FtAffine geometric = ft_affine_from_placing((FtPlacing){
      {ft_fbx_get_vector(scene, holder, "GeometricTranslation", 0),
       ft_fbx_turn(&ft_fbx_usual_order, ft_fbx_get_vector(scene, holder, "GeometricRotation", 0))},
      ft_fbx_get_vector(scene, holder, "GeometricScaling", 1)});
  const char *name = ft_model_get_node(reading->asset->model, holder->index)->name;
  g_auto(Mesh) self = {ft_build_mesh(reading, name, ft_affine_multiply(world, geometric)),
                       .earlier = g_array_new(FALSE, FALSE, sizeof(guint32))};

  if (!ft_reading_allow(reading, (double)n_points * 8) ||
      !ft_fbx_weights_read(&self.weights, scene, &self.builder, holder, geometric, n_points))
    return;
  self.points = ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, "Vertices"));
  self.corners = ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, "PolygonVertexIndex"));
  self.normals = read_layer(tree, reading, ft_fbx_find(record, "LayerElementNormal"), "Normals",
                            "NormalsIndex", 3);
  self.uvs = read_layer(tree, reading, ft_fbx_find(record, "LayerElementUV"), "UV", "UVIndex", 2);
  self.materials =
      read_layer(tree, reading, ft_fbx_find(record, "LayerElementMaterial"), "Materials", NULL, 1);
  self.latest = g_new0(guint32, n_points + 1);
  if (reading->error == NULL)
    add_pieces(&self, scene, holder);
}

gboolean
ft_fbx_read_meshes(const FtFbxScene *self, FtReading *reading)
{
  const FtModel *model = reading->asset->model;
  g_autofree FtAffine *world = ft_model_new_world(model, FALSE);

  for (int i = 0; i < (int)model->nodes->len && reading->error == NULL; i++) {
    if (ft_model_get_node(model, i)->has_mesh)
      read_mesh(self, reading, self->holders->pdata[i], world[i]);
  }
  return reading->error == NULL;
}
