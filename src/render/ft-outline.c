#include "ft-outline.h"

/* Along the model's longest side. */
#define N_CELLS 64

static void
find_box(const FtModel *model, FtVec3 *corner, double *size)
{
  FtVec3 high = *corner = ft_vec3_from_floats(ft_model_get_vertex(model, 0)->position);

  for (guint v = 1; v < model->vertices->len; v++) {
    for (int axis = 0; axis < 3; axis++) {
      corner->at[axis] = MIN(corner->at[axis], ft_model_get_vertex(model, v)->position[axis]);
      high.at[axis] = MAX(high.at[axis], ft_model_get_vertex(model, v)->position[axis]);
    }
  }
  high = ft_vec3_sub(high, *corner);
  *size = fmax(high.at[ft_vec3_main_axis(high)], FLT_MIN);
}

/* For each vertex, the first in its cell. */
static guint32 *
merge_vertices(const FtModel *model)
{
  guint32 *merged = g_new0(guint32, model->vertices->len);
  g_autofree gint64 *cells = g_new(gint64, model->vertices->len);
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
  FtVec3 corner;
  double size = 0;

  find_box(model, &corner, &size);
  for (guint v = 0; v < model->vertices->len; v++) {
    const FtSkinVertex *vertex = ft_model_get_vertex(model, v);

    cells[v] = ft_model_get_influences(model, vertex)->bind;
    for (int axis = 0; axis < 3; axis++)
      cells[v] = cells[v] * (N_CELLS + 1) +
                 (gint64)((vertex->position[axis] - corner.at[axis]) / size * N_CELLS);

    const gint64 *first = g_hash_table_lookup(firsts, &cells[v]);

    if (first == NULL)
      g_hash_table_add(firsts, &cells[v]);
    merged[v] = first != NULL ? (guint32)(first - cells) : v;
  }
  return merged;
}

GArray *
ft_outline_new(const FtModel *model)
{
  g_autofree guint32 *merged = merge_vertices(model);
  const guint32 *indices = (const guint32 *)model->indices->data;
  GArray *outline = g_array_new(FALSE, FALSE, sizeof(guint32));

  for (guint i = 0; i < model->indices->len; i += 3) {
    const guint32 corners[] = {merged[indices[i]], merged[indices[i + 1]], merged[indices[i + 2]]};

    if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
      g_array_append_vals(outline, corners, 3);
  }
  return outline;
}
