#include "ft-bind-pose.h"

#include "ft-export-space.h"
#include "ft-reading.h"

#include <string.h>

#define NONE (-1)
/* As a share of their size, binds that differ by less are one. */
#define SAME_BIND 1e-5
#define MOST_TWINS_SOUGHT 16

typedef struct {
  guint first_vertex, end_vertex;
  GArray *binds; /* Of int: those that carry any weight, by the order of their nodes. */
} Mesh;

static int
compare_binds(gconstpointer a, gconstpointer b, gpointer model)
{
  return ft_model_get_bind(model, *(const int *)a)->node -
         ft_model_get_bind(model, *(const int *)b)->node;
}

static void
clear_mesh(gpointer mesh)
{
  g_array_unref(((Mesh *)mesh)->binds);
}

/* Exporters leave any numbers in the binds of joints that carry nothing. */
static GArray *
list_meshes(FtModel *model)
{
  GArray *meshes = g_array_new(FALSE, FALSE, sizeof(Mesh));
  g_autofree guint *last_user = g_new0(guint, model->binds->len + 1);

  g_array_set_clear_func(meshes, clear_mesh);
  for (int p = 0; p < (int)model->pieces->len; p++) {
    const FtPiece *piece = &g_array_index(model->pieces, FtPiece, p);

    if (piece->mesh == p)
      g_array_append_vals(
          meshes, &(Mesh){piece->first_vertex, 0, g_array_new(FALSE, FALSE, sizeof(int))}, 1);

    Mesh *mesh = &g_array_index(meshes, Mesh, meshes->len - 1);

    mesh->end_vertex = piece->first_vertex + piece->n_vertices;
    for (guint v = piece->first_vertex; v < mesh->end_vertex; v++) {
      const FtSkinVertex *vertex = ft_model_get_vertex(model, v);

      for (guint i = 0; i < vertex->n_influences; i++) {
        guint32 bind = ft_model_get_influences(model, vertex)[i].bind;

        if (last_user[bind] != meshes->len)
          g_array_append_val(mesh->binds, bind);
        last_user[bind] = meshes->len;
      }
    }
  }
  for (guint i = 0; i < meshes->len; i++)
    g_array_sort_with_data(g_array_index(meshes, Mesh, i).binds, compare_binds, model);
  return meshes;
}

/* What the binds say of a node: its place in the frame of an ancestor. */
typedef struct {
  const FtBind *own, *above;
  int n_bound; /* Nodes that it carries, itself included, that have a bind. */
} Clue;

static Clue *
gather_clues(const FtModel *model, const GArray *meshes)
{
  Clue *clues = g_new0(Clue, model->nodes->len);
  g_autofree const FtBind **by_node = g_new0(const FtBind *, model->nodes->len);

  for (guint m = 0; m < meshes->len; m++) {
    const GArray *binds = g_array_index(meshes, Mesh, m).binds;

    for (guint i = 0; i < binds->len; i++) {
      const FtBind *bind = ft_model_get_bind(model, g_array_index(binds, int, i));
      Clue *clue = &clues[bind->node];
      int above = ft_model_get_node(model, bind->node)->parent;

      if (!(fabs(ft_affine_get_volume(&bind->to_node)) > 1e-18))
        continue;
      while (above != FT_NO_NODE && by_node[above] == NULL)
        above = ft_model_get_node(model, above)->parent;
      by_node[bind->node] = bind;
      if (clue->own == NULL || above > (clue->above != NULL ? clue->above->node : FT_NO_NODE))
        *clue = (Clue){bind, above != FT_NO_NODE ? by_node[above] : NULL, 1};
    }
    for (guint i = 0; i < binds->len; i++)
      by_node[ft_model_get_bind(model, g_array_index(binds, int, i))->node] = NULL;
  }
  return clues;
}

/* A mesh may have been bound along other axes than the scene has, but hardly askew to them. */
static FtAffine
straighten(FtAffine world, const FtBind *bind)
{
  FtAffine mesh = ft_affine_multiply(world, bind->to_node);
  FtQuat askew = ft_affine_get_rigid(&mesh).rotation;
  FtVec3 y = ft_vec3_snap(ft_quat_rotate(askew, ft_vec3(0, 1, 0)), 0);
  FtVec3 x = ft_vec3_snap(ft_vec3_flatten(ft_quat_rotate(askew, ft_vec3(1, 0, 0)), y), 0);
  FtQuat square = ft_affine_get_rigid(&(FtAffine){{x, y, ft_vec3_cross(x, y)}}).rotation;
  FtAffine turned = ft_affine_multiply(
      ft_affine_from_turn(ft_quat_multiply(square, ft_quat_invert(askew)), 1), world);

  turned.origin = world.origin;
  return turned;
}

static FtAffine *
set_rest(FtModel *model, const GArray *meshes)
{
  int n_nodes = (int)model->nodes->len, n_bound = 0;
  g_autofree Clue *clues = gather_clues(model, meshes);
  FtAffine *world = g_new0(FtAffine, n_nodes);

  for (int i = n_nodes - 1; i >= 0; i--) {
    int parent = ft_model_get_node(model, i)->parent;

    *(parent != FT_NO_NODE ? &clues[parent].n_bound : &n_bound) += clues[i].n_bound;
  }
  for (int i = 0; i < n_nodes; i++) {
    FtNode *node = ft_model_get_node(model, i);
    const Clue *clue = &clues[i];
    FtAffine parent = node->parent != FT_NO_NODE ? world[node->parent] : FT_AFFINE_IDENTITY;

    world[i] = ft_affine_multiply(parent, node->stored);
    node->rest = node->stored;
    if (clue->above != NULL)
      world[i] =
          ft_affine_multiply(ft_affine_multiply(world[clue->above->node], clue->above->to_node),
                             ft_affine_invert(clue->own->to_node));
    else if (clue->own != NULL && 2 * clue->n_bound > n_bound)
      world[i] = straighten(world[i], clue->own);
    else
      continue;
    node->rest = ft_affine_multiply(ft_affine_invert(parent), world[i]);
  }
  return world;
}

typedef struct {
  GArray *binds;
  GArray *earlier; /* By bind: the one before it on the same node. */
  int *latest;     /* By node. */
  double size;     /* Of the world. */
} Pool;

static int
share_bind(Pool *self, FtBind bind)
{
  int twin = self->latest[bind.node];

  for (int i = 0; twin != NONE && i < MOST_TWINS_SOUGHT; i++) {
    const FtAffine *other = &g_array_index(self->binds, FtBind, twin).to_node;

    if (ft_affine_compare_axes(other, &bind.to_node) < SAME_BIND &&
        ft_vec3_distance(other->origin, bind.to_node.origin) <=
            SAME_BIND * self->size * ft_vec3_length(other->axes[0]))
      return twin;
    twin = g_array_index(self->earlier, int, twin);
  }
  g_array_append_val(self->earlier, self->latest[bind.node]);
  g_array_append_val(self->binds, bind);
  return self->latest[bind.node] = (int)self->binds->len - 1;
}

static gboolean
move_mesh(FtModel *model, const Mesh *mesh, const FtAffine *world, Pool *pool, int *renumbered)
{
  const FtBind *top = ft_model_get_bind(model, g_array_index(mesh->binds, int, 0));
  FtAffine move = ft_affine_multiply(world[top->node], top->to_node);
  gboolean is_sound = TRUE;

  if (!(fabs(ft_affine_get_volume(&move)) > 1e-18))
    move = FT_AFFINE_IDENTITY;
  for (guint i = 0; i < mesh->binds->len; i++) {
    int old = g_array_index(mesh->binds, int, i);
    FtBind bind = *ft_model_get_bind(model, old);

    bind.to_node = ft_affine_multiply(bind.to_node, ft_affine_invert(move));
    is_sound &= ft_affine_is_within(&bind.to_node, FT_MAX_MODEL_MAGNITUDE);
    renumbered[old] = share_bind(pool, bind);
  }
  for (guint v = mesh->first_vertex; v < mesh->end_vertex && is_sound; v++) {
    FtSkinVertex *vertex = ft_model_get_vertex(model, v);
    FtInfluence *influences = ft_model_get_influences(model, vertex);
    FtVec3 position = ft_affine_point(&move, ft_vec3_from_floats(vertex->position));

    if (!(ft_vec3_length(position) < FT_MAX_MODEL_MAGNITUDE))
      return FALSE;
    ft_vec3_to_floats(position, vertex->position);
    ft_vec3_to_floats(
        ft_vec3_normalize(ft_affine_direction(&move, ft_vec3_from_floats(vertex->normal))),
        vertex->normal);
    for (guint i = 0; i < vertex->n_influences; i++)
      influences[i].bind = renumbered[influences[i].bind];
  }
  return is_sound;
}

static gboolean
has_normal(const FtSkinVertex *vertex)
{
  return vertex->normal[0] != 0 || vertex->normal[1] != 0 || vertex->normal[2] != 0;
}

/* Each triangle has a say by its area. */
static void
add_missing_normals(FtModel *model)
{
  const guint32 *indices = (const guint32 *)model->indices->data;
  guint first = 0;

  while (first < model->vertices->len && has_normal(ft_model_get_vertex(model, first)))
    first++;
  if (first == model->vertices->len)
    return;

  g_autofree FtVec3 *sums = g_new0(FtVec3, model->vertices->len);

  for (guint i = 0; i < model->indices->len; i += 3) {
    FtVec3 at[3];

    for (int c = 0; c < 3; c++)
      at[c] = ft_vec3_from_floats(ft_model_get_vertex(model, indices[i + c])->position);
    for (int c = 0; c < 3; c++)
      sums[indices[i + c]] =
          ft_vec3_add(sums[indices[i + c]],
                      ft_vec3_cross(ft_vec3_sub(at[1], at[0]), ft_vec3_sub(at[2], at[0])));
  }
  for (guint v = first; v < model->vertices->len; v++) {
    FtSkinVertex *vertex = ft_model_get_vertex(model, v);

    if (!has_normal(vertex))
      ft_vec3_to_floats(ft_vec3_length(sums[v]) > 0 ? ft_vec3_normalize(sums[v]) : ft_vec3(0, 1, 0),
                        vertex->normal);
  }
}

gboolean
ft_model_find_bind_pose(FtModel *model)
{
  g_autoptr(GArray) meshes = list_meshes(model);
  g_autofree FtAffine *world = set_rest(model, meshes);
  g_autofree int *latest = g_new(int, model->nodes->len);
  g_autofree int *renumbered = g_new0(int, model->binds->len + 1);
  g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(int));
  Pool pool = {g_array_new(FALSE, FALSE, sizeof(FtBind)), earlier, latest};
  gboolean is_sound = TRUE;

  for (int i = 0; i < (int)model->nodes->len; i++) {
    latest[i] = NONE;
    is_sound &= ft_affine_is_within(&world[i], FT_MAX_MODEL_MAGNITUDE);
    if (ft_model_get_node(model, i)->is_joint)
      pool.size = fmax(pool.size, ft_vec3_length(world[i].origin));
  }
  for (guint i = 0; i < meshes->len && is_sound; i++) {
    const Mesh *mesh = &g_array_index(meshes, Mesh, i);

    is_sound = mesh->binds->len == 0 || move_mesh(model, mesh, world, &pool, renumbered);
  }
  g_array_unref(model->binds);
  model->binds = pool.binds;
  add_missing_normals(model);
  return is_sound;
}
