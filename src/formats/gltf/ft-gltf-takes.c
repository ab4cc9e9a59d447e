/* A glTF's animations, and how they play. */
#include "ft-gltf-accessor.h"
#include "ft-gltf-source.h"
#include "ft-player.h"

#include <glib/gi18n.h>
#include <string.h>

/* Times are floats, so a key may lie this much after the frame that it is meant for. */
#define TIME_SLACK 1e-4

typedef enum { TRANSLATION, ROTATION, SCALE, WEIGHTS, N_PATHS } Path;
typedef enum { LINEAR, STEP, CUBIC } Interpolation;

typedef struct {
  int node;
  Path path;
  Interpolation interpolation;
  FtAccessor times, values;
} Channel;

typedef struct {
  FtPlacing *placings; /* By node. */
  GPtrArray *takes;    /* Of arrays of channels. */
} Curves;

typedef struct {
  int n_keys; /* 0 for no track. */
  Interpolation interpolation;
  const double *times;
  const float *values;
} Track;

typedef struct {
  FtPlayer player;
  const FtModel *model;
  const FtPlacing *placings;
  Track (*tracks)[WEIGHTS]; /* By node. */
  GPtrArray *blocks;
} Player;

static void
sample_cubic(const Track *track, int key, double t, gsize width, double *out)
{
  const float *at = track->values + (3 * (gsize)key + 1) * width;
  double span = track->times[key + 1] - track->times[key], u = 1 - t;

  /* Each key is a tangent in, a value and a tangent out. */
  for (gsize i = 0; i < width; i++)
    out[i] = u * u * ((1 + 2 * t) * at[i] + t * span * at[width + i]) +
             t * t * ((1 + 2 * u) * at[3 * width + i] - u * span * at[2 * width + i]);
}

static FtQuat
to_rotation(const double *q)
{
  FtQuat raw = {q[0], q[1], q[2], q[3]};

  return ft_quat_dot(raw, raw) != 0 ? ft_quat_normalize(raw) : FT_QUAT_IDENTITY;
}

/* Gives the values before and after, and returns how far it is from one to the other. */
static double
sample(const Track *track, double seconds, gsize width, double values[2][4])
{
  int key = ft_find_key(track->times, track->n_keys, seconds + TIME_SLACK);
  double passed = seconds - track->times[key];
  gboolean holds = key == track->n_keys - 1 || passed < TIME_SLACK || track->interpolation == STEP;
  double t = holds ? 0 : passed / (track->times[key + 1] - track->times[key]);
  gsize first = track->interpolation == CUBIC ? 3 * (gsize)key + 1 : (gsize)key;

  if (track->interpolation == CUBIC && !holds) {
    sample_cubic(track, key, t, width, values[0]);
    return 0;
  }
  for (gsize i = 0; i < width; i++) {
    values[0][i] = track->values[first * width + i];
    values[1][i] = track->values[(first + !holds) * width + i];
  }
  return t;
}

static void
sample_vector(const Track *track, double seconds, FtVec3 *vector)
{
  double values[2][4] = {0};
  double t = track->n_keys > 0 ? sample(track, seconds, 3, values) : 0;

  for (int i = 0; i < 3 && track->n_keys > 0; i++)
    vector->at[i] = values[0][i] + t * (values[1][i] - values[0][i]);
}

static FtAffine
pose_node(const Track *tracks, FtPlacing placing, double seconds)
{
  double values[2][4] = {0};

  sample_vector(&tracks[TRANSLATION], seconds, &placing.rigid.position);
  sample_vector(&tracks[SCALE], seconds, &placing.scale);
  if (tracks[ROTATION].n_keys > 0) {
    double t = sample(&tracks[ROTATION], seconds, 4, values);

    placing.rigid.rotation = t == 0
                                 ? to_rotation(values[0])
                                 : ft_quat_slerp(to_rotation(values[0]), to_rotation(values[1]), t);
  }
  return ft_affine_from_placing(placing);
}

static void
pose(const FtPlayer *player, double seconds, FtAffine *world)
{
  const Player *self = (const Player *)player;

  for (int i = 0; i < (int)self->model->nodes->len; i++) {
    const FtNode *node = ft_model_get_node(self->model, i);
    FtAffine local =
        node->is_keyed ? pose_node(self->tracks[i], self->placings[i], seconds) : node->stored;

    world[i] = node->parent != FT_NO_NODE ? ft_affine_multiply(world[node->parent], local) : local;
  }
}

static void
clear_player(FtPlayer *player)
{
  g_free(((Player *)player)->tracks);
  g_ptr_array_unref(((Player *)player)->blocks);
}

static double *
read_times(FtReading *reading, const FtAccessor *accessor)
{
  g_autofree float *given = ft_accessor_read(reading, accessor, 1);
  g_autofree double *times = given != NULL ? g_new0(double, accessor->dense.count) : NULL;

  for (gsize i = 0; times != NULL && i < accessor->dense.count; i++) {
    times[i] = given[i];
    if (!isfinite(times[i]) || (i > 0 && times[i] < times[i - 1])) {
      ft_reading_fail_at(reading, "animations");
      return NULL;
    }
  }
  return g_steal_pointer(&times);
}

static void
warn_of_shapes(FtReading *reading, const FtAccessor *accessor)
{
  g_autofree float *weights = ft_accessor_read(reading, accessor, 1);

  for (gsize i = 0; weights != NULL && i < accessor->dense.count; i++) {
    if (fabsf(weights[i]) > 0.01F)
      ft_reading_warn(reading, "shape-keys", _("this take’s blend shapes are not played or saved"));
  }
}

static gboolean
shares_times(const Channel *a, const Channel *b)
{
  return b != NULL && a->times.dense.data == b->times.dense.data &&
         a->times.dense.count == b->times.dense.count && a->times.sparse_places.count == 0;
}

static FtPlayer *
play(gconstpointer data, const FtTake *take, FtReading *reading)
{
  const GArray *channels = take->handle;
  Player *self = ft_player_new(sizeof *self, pose, clear_player);
  const Channel *timed = NULL;
  double *times = NULL;

  self->model = reading->asset->model;
  self->placings = ((const Curves *)data)->placings;
  self->tracks = g_malloc0_n(self->model->nodes->len, sizeof *self->tracks);
  self->blocks = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < channels->len && reading->error == NULL; i++) {
    const Channel *channel = &g_array_index(channels, Channel, i);
    int n_keys = (int)channel->times.dense.count;

    if (channel->path == WEIGHTS) {
      warn_of_shapes(reading, &channel->values);
      continue;
    }
    if (!shares_times(channel, timed)) {
      g_ptr_array_add(self->blocks, times = read_times(reading, &channel->times));
      ft_player_note_keys(&self->player, times, times != NULL ? n_keys : 0);
      timed = channel;
    }

    float *values = ft_accessor_read(reading, &channel->values, channel->path == ROTATION ? 4 : 3);

    g_ptr_array_add(self->blocks, values);
    self->tracks[channel->node][channel->path] =
        (Track){n_keys, channel->interpolation, times, values};
  }
  if (reading->error == NULL)
    return &self->player;
  ft_player_free(&self->player);
  return NULL;
}

static int
find_word(const char *const *words, const char *word)
{
  int i = 0;

  while (words[i] != NULL && g_strcmp0(words[i], word) != 0)
    i++;
  return i;
}

/* FALSE for one that moves nothing of ours, as well as after an error. */
static gboolean
read_channel(FtGltfSource *self, JsonObject *animation, int index, Channel *channel)
{
  static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
  static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
  JsonObject *object = ft_json_get_object_at(animation, "channels", index);
  JsonObject *target = ft_json_get_object(object, "target");
  JsonObject *sampler =
      ft_json_get_object_at(animation, "samplers", ft_json_get_index(object, "sampler", -1));
  gint64 node = ft_json_get_index(target, "node", FT_NO_NODE);

  *channel =
      (Channel){ft_gltf_find_node(self, node), find_word(paths, ft_json_get_string(target, "path")),
                find_word(interpolations, ft_json_get_string(sampler, "interpolation")) % 3};
  if (node >= self->n_nodes)
    return ft_reading_fail_at(self->reading, "animations");
  if (channel->node == FT_NO_NODE || channel->path == N_PATHS ||
      !ft_accessor_find(self->reading, self->root, ft_json_get_index(sampler, "input", -1),
                        &channel->times) ||
      !ft_accessor_find(self->reading, self->root, ft_json_get_index(sampler, "output", -1),
                        &channel->values))
    return FALSE;
  if (channel->values.dense.count <
          channel->times.dense.count * (channel->interpolation == CUBIC ? 3 : 1) ||
      (channel->path != WEIGHTS && channel->values.dense.width != 3 + (channel->path == ROTATION)))
    return ft_reading_fail_at(self->reading, "animations");
  return TRUE;
}

static void
read_take(FtGltfSource *self, Curves *curves, JsonObject *animation)
{
  GArray *channels = g_array_new(FALSE, FALSE, sizeof(Channel));
  const char *name = ft_json_get_string(animation, "name");
  gboolean moves = FALSE;
  double duration = 0;
  Channel channel;

  g_ptr_array_add(curves->takes, channels);
  for (int i = 0; i < ft_json_count(animation, "channels") && self->reading->error == NULL; i++) {
    if (!read_channel(self, animation, i, &channel))
      continue;
    if (channels->len == 0 ||
        !shares_times(&channel, &g_array_index(channels, Channel, channels->len - 1))) {
      g_autofree double *times = read_times(self->reading, &channel.times);

      duration = fmax(duration, times != NULL ? times[channel.times.dense.count - 1] : 0);
    }
    g_array_append_val(channels, channel);
    moves |= channel.path != WEIGHTS;
    ft_model_get_node(self->model, channel.node)->is_keyed |= channel.path != WEIGHTS;
  }
  if (moves)
    ft_asset_add_take(self->reading->asset, name != NULL ? name : "", duration, channels);
}

static void
free_curves(gpointer data)
{
  Curves *self = data;

  g_free(self->placings);
  g_ptr_array_unref(self->takes);
  g_free(self);
}

gboolean
ft_gltf_read_takes(FtGltfSource *self)
{
  FtAsset *asset = self->reading->asset;
  Curves *curves = asset->curves = g_new(Curves, 1);

  *curves = (Curves){g_new0(FtPlacing, self->model->nodes->len + 1),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
  asset->free_curves = free_curves;
  asset->play = play;
  for (int i = 0; i < (int)self->model->nodes->len; i++) {
    const FtNode *node = ft_model_get_node(self->model, i);
    JsonObject *object = ft_json_get_object_at(self->root, "nodes", node->source);

    curves->placings[i] = json_object_has_member(object, "matrix")
                              ? ft_affine_get_placing(&node->stored)
                              : ft_gltf_read_placing(object);
  }
  for (int i = 0; i < ft_json_count(self->root, "animations") && self->reading->error == NULL; i++)
    read_take(self, curves, ft_json_get_object_at(self->root, "animations", i));
  return self->reading->error == NULL;
}
