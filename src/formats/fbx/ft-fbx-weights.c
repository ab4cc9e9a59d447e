#include "ft-fbx-weights.h"

#include <glib/gi18n.h>

typedef struct {
  guint32 point;
  FtInfluence influence;
} Entry;

/* Returns whether it became a bind. */
static gboolean
read_cluster(const FtFbxScene *scene, FtMeshBuilder *mesh, const FtFbxObject *cluster,
             FtAffine geometric, gsize n_points, guint32 bind, GArray *entries)
{
  FtReading *reading = mesh->reading;
  const FtFbxObject *bone = ft_fbx_find_held(scene, cluster, "Model", NULL);
  g_auto(FtFbxNumbers) points =
      ft_fbx_read_numbers(scene->tree, reading, ft_fbx_find(cluster->record, "Indexes"));
  g_auto(FtFbxNumbers) weights =
      ft_fbx_read_numbers(scene->tree, reading, ft_fbx_find(cluster->record, "Weights"));
  g_auto(FtFbxNumbers) matrix =
      ft_fbx_read_numbers(scene->tree, reading, ft_fbx_find(cluster->record, "Transform"));

  if (bone == NULL || bone->index == FT_NO_NODE || points.n == 0 ||
      !ft_model_get_node(reading->asset->model, bone->index)->is_joint)
    return FALSE;
  if (weights.n < points.n || matrix.n < 16)
    return ft_reading_fail_at(reading, "Cluster");
  for (gsize i = 0; i < points.n; i++) {
    /* Points that were deleted after binding may linger. */
    if (points.at[i] >= 0 && points.at[i] < (double)n_points)
      g_array_append_vals(entries, &(Entry){(guint32)points.at[i], {bind, (float)weights.at[i]}},
                          1);
  }
  return ft_build_bind(mesh, bone->index,
                       ft_affine_multiply(ft_affine_from_matrix(matrix.at), geometric));
}

static void
sort_by_point(FtFbxWeights *self, const GArray *entries, gsize n_points)
{
  self->starts = g_new0(guint32, n_points + 2);
  self->influences = g_new(FtInfluence, entries->len + 1);
  for (guint i = 0; i < entries->len; i++)
    self->starts[g_array_index(entries, Entry, i).point + 2]++;
  for (gsize i = 2; i < n_points + 2; i++)
    self->starts[i] += self->starts[i - 1];
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);

    self->influences[self->starts[entry->point + 1]++] = entry->influence;
  }
}

gboolean
ft_fbx_weights_read(FtFbxWeights *self, const FtFbxScene *scene, FtMeshBuilder *mesh,
                    const FtFbxObject *holder, FtAffine geometric, gsize n_points)
{
  const FtFbxObject *geometry = ft_fbx_find_held(scene, holder, "Geometry", "Mesh");
  const FtFbxObject *skin = ft_fbx_find_held(scene, geometry, "Deformer", "Skin");
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  guint32 n_binds = 0;

  for (const FtFbxLink *link = skin != NULL ? skin->first_held : NULL;
       link != NULL && mesh->reading->error == NULL; link = link->next_held)
    n_binds += read_cluster(scene, mesh, link->held, geometric, n_points, n_binds, entries);
  if (n_binds > 0 &&
      ft_fbx_says(scene->tree, ft_fbx_find(skin->record, "SkinningType"), 0, "DualQuaternion"))
    ft_reading_warn(mesh->reading, "dual-quaternions",
                    _("its skin is blended linearly, as engines do, and not by dual quaternions"));
  sort_by_point(self, entries, n_points);
  return mesh->reading->error == NULL &&
         (n_binds > 0 || ft_build_rigid_bind(mesh, holder->index, geometric));
}

void
ft_fbx_weights_clear(FtFbxWeights *self)
{
  g_free(self->starts);
  g_free(self->influences);
}

int
ft_fbx_weights_get(const FtFbxWeights *self, gsize point, FtInfluence influences[FT_MAX_INFLUENCES])
{
  int n = 0;

  for (guint32 i = self->starts[point]; i < self->starts[point + 1]; i++) {
    int lightest = 0;

    if (n < FT_MAX_INFLUENCES) {
      influences[n++] = self->influences[i];
      continue;
    }
    for (int k = 1; k < n; k++)
      lightest = influences[k].weight < influences[lightest].weight ? k : lightest;
    if (self->influences[i].weight > influences[lightest].weight)
      influences[lightest] = self->influences[i];
  }
  return n;
}
