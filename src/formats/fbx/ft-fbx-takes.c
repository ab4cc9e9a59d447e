/* An FBX file's stacks, each a take, and how they play. */
#include "ft-fbx-curve.h"
#include "ft-player.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  FtPlayer player;
  const FtFbxScene *scene;
  const FtModel *model;
  /* By node, then FtChannelKind, then axis. */
  FtVec3 (*values)[3];
  FtFbxCurve (*curves)[3][3];
  const FtFbxCurve *latest;
} Player;

/* The node and the property of it that a curve node sets; FT_NO_NODE for anything else. */
static int
find_target(const FtFbxScene *scene, const FtFbxObject *curve_node, FtChannelKind *kind)
{
  for (const FtFbxLink *link = curve_node->first_holder; link != NULL; link = link->next_holder) {
    for (*kind = FT_POSITION; *kind <= FT_SCALE; ++*kind) {
      if (ft_fbx_is(scene, link->holder, "Model", NULL) &&
          ft_fbx_link_is_to(scene, link, ft_fbx_channels[*kind]))
        return link->holder->index;
    }
  }
  return FT_NO_NODE;
}

static gboolean
has_keys(const FtFbxScene *scene, const FtFbxObject *curve_node)
{
  for (const FtFbxLink *link = curve_node->first_held; link != NULL; link = link->next_held) {
    const FtFbxValue *times =
        ft_fbx_get_value(scene->tree, ft_fbx_find(link->held->record, "KeyTime"), 0);

    if (times != NULL && times->count > 0)
      return TRUE;
  }
  return FALSE;
}

/* Returns whether it keys any node. Unless `model` is NULL, it marks them there. */
static gboolean
survey_layer(const FtFbxScene *scene, const FtFbxObject *layer, FtModel *model)
{
  gboolean keys_any = FALSE;
  FtChannelKind kind = FT_POSITION;

  for (const FtFbxLink *link = layer->first_held; link != NULL; link = link->next_held) {
    int node = find_target(scene, link->held, &kind);

    if (node == FT_NO_NODE || !has_keys(scene, link->held))
      continue;
    keys_any = TRUE;
    if (model != NULL)
      ft_model_get_node(model, node)->is_keyed = TRUE;
  }
  return keys_any;
}

/* The first link from `link` on that is to a layer with keys, or NULL. */
static const FtFbxLink *
find_layer(const FtFbxScene *scene, const FtFbxLink *link)
{
  while (link != NULL && !(ft_fbx_is(scene, link->held, "AnimationLayer", NULL) &&
                           survey_layer(scene, link->held, NULL)))
    link = link->next_held;
  return link;
}

static void
pose(const FtPlayer *player, double seconds, FtAffine *world)
{
  const Player *self = (const Player *)player;
  guint n_nodes = self->model->nodes->len;
  g_autofree FtVec3(*values)[3] = g_memdup2(self->values, n_nodes * sizeof *values);

  for (guint i = 0; i < 9 * n_nodes; i++) {
    const FtFbxCurve *curve = &self->curves[i / 9][i / 3 % 3][i % 3];

    if (curve->n_keys > 0)
      values[i / 9][i / 3 % 3].at[i % 3] = ft_fbx_curve_sample(curve, seconds);
  }
  ft_fbx_pose(self->scene, self->model, values, world);
}

static void
clear_player(FtPlayer *player)
{
  Player *self = (Player *)player;

  for (guint i = 0; i < 9 * self->model->nodes->len; i++)
    ft_fbx_curve_clear(&self->curves[i / 9][i / 3 % 3][i % 3]);
  g_free(self->curves);
  g_free(self->values);
}

static void
warn_of_shapes(const FtFbxScene *scene, FtReading *reading, const FtFbxObject *curve_node)
{
  const FtFbxLink *link = curve_node->first_held;

  if (link == NULL || !ft_fbx_link_is_to(scene, link, "d|DeformPercent"))
    return;

  g_auto(FtFbxNumbers) percents =
      ft_fbx_read_numbers(scene->tree, reading, ft_fbx_find(link->held->record, "KeyValueFloat"));

  for (gsize i = 0; i < percents.n; i++) {
    if (fabs(percents.at[i]) > 1)
      ft_reading_warn(reading, "shape-keys", _("this take’s blend shapes are not played or saved"));
  }
}

static void
read_curve_node(Player *self, FtReading *reading, const FtFbxObject *curve_node, double start)
{
  FtChannelKind kind = FT_POSITION;
  int node = find_target(self->scene, curve_node, &kind);

  if (node == FT_NO_NODE)
    warn_of_shapes(self->scene, reading, curve_node);
  for (FtAxis axis = FT_X; axis <= FT_Z && node != FT_NO_NODE; axis++) {
    double *value = &self->values[node][kind].at[axis];
    FtFbxCurve *curve = &self->curves[node][kind][axis];

    *value = ft_fbx_get_property(self->scene, curve_node, ft_fbx_axes[axis], *value);
    for (const FtFbxLink *link = curve_node->first_held; link != NULL; link = link->next_held) {
      if (curve->values != NULL || !ft_fbx_link_is_to(self->scene, link, ft_fbx_axes[axis]) ||
          !ft_fbx_curve_read(curve, self->scene, reading, link->held, start, self->latest) ||
          curve->n_keys == 0)
        continue;
      ft_player_note_keys(&self->player, curve->times, curve->n_keys);
      self->latest = curve;
    }
  }
}

static Player *
open_stack(const FtFbxScene *scene, FtReading *reading, const FtFbxObject *stack, double start)
{
  Player *self = ft_player_new(sizeof *self, pose, clear_player);
  const FtFbxLink *layer = find_layer(scene, stack->first_held);

  self->player.stated_rate = scene->rate;
  self->scene = scene;
  self->model = reading->asset->model;
  self->values = g_malloc_n(scene->nodes->len, sizeof *self->values);
  self->curves = g_malloc0_n(scene->nodes->len, sizeof *self->curves);
  for (guint i = 0; i < scene->nodes->len; i++)
    memcpy(self->values[i], g_array_index(scene->nodes, FtFbxNode, i).values, sizeof *self->values);
  for (const FtFbxLink *link = layer->held->first_held; link != NULL && reading->error == NULL;
       link = link->next_held)
    read_curve_node(self, reading, link->held, start);
  return self;
}

/* As the stack states it, or else from its first key to its last. */
static void
find_span(const FtFbxScene *scene, FtReading *reading, const FtFbxObject *stack, double *start,
          double *end)
{
  *start = ft_fbx_get_property(scene, stack, "LocalStart", 0) / scene->ticks_per_second;
  *end = ft_fbx_get_property(scene, stack, "LocalStop", 0) / scene->ticks_per_second;
  if (*end > *start || !ft_reading_allow(reading, 512.0 * scene->nodes->len))
    return;

  Player *self = open_stack(scene, reading, stack, 0);

  *start = INFINITY;
  *end = -INFINITY;
  for (guint i = 0; i < 9 * scene->nodes->len; i++) {
    const FtFbxCurve *curve = &self->curves[i / 9][i / 3 % 3][i % 3];

    if (curve->n_keys > 0) {
      *start = fmin(*start, curve->times[0]);
      *end = fmax(*end, curve->times[curve->n_keys - 1]);
    }
  }
  if (*end < *start)
    *start = *end = 0;
  ft_player_free(&self->player);
}

static FtPlayer *
play(gconstpointer data, const FtTake *take, FtReading *reading)
{
  const FtFbxScene *scene = data;
  const FtFbxObject *stack = take->handle;
  double start = 0, end = 0;

  find_span(scene, reading, stack, &start, &end);

  g_autoptr(FtPlayer) player = &open_stack(scene, reading, stack, start)->player;

  if (find_layer(scene, find_layer(scene, stack->first_held)->next_held) != NULL)
    ft_reading_warn(reading, "animation-layers",
                    _("this take has several animation layers, and only the first is played; merge "
                      "or bake them before exporting"));
  return reading->error == NULL ? g_steal_pointer(&player) : NULL;
}

gboolean
ft_fbx_read_takes(const FtFbxScene *self, FtReading *reading)
{
  reading->asset->play = play;
  for (guint i = 0; i < self->objects->len && reading->error == NULL; i++) {
    const FtFbxObject *stack = &g_array_index(self->objects, FtFbxObject, i);
    const FtFbxLink *layer =
        ft_fbx_is(self, stack, "AnimationStack", NULL) ? find_layer(self, stack->first_held) : NULL;
    double start = 0, end = 0;

    if (layer == NULL)
      continue;

    g_autofree char *name = ft_fbx_dup_name(self, stack);

    survey_layer(self, layer->held, reading->asset->model);
    find_span(self, reading, stack, &start, &end);
    ft_asset_add_take(reading->asset, name, end - start, stack);
  }
  return reading->error == NULL;
}
