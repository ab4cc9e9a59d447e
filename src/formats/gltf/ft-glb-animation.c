#include "ft-glb-animation.h"

#include "ft-error.h"
#include "ft-export-space.h"
#include "ft-memory.h"
#include "ft-names.h"

#include <glib/gi18n.h>

/* Times are floats, which beyond this no longer tell one frame from the next. */
#define MAX_FRAMES (1 << 23)
/* A GLB counts its length in 32 bits; this leaves room for all but the keys. */
#define MAX_KEY_BYTES ((gint64)3 << 30)

typedef struct {
  int node;
  FtChannelKind kind;
  float *keys; /* The document's. */
} Track;

static int
get_width(const Track *track)
{
  return track->kind == FT_ROTATION ? 4 : 3;
}

static GArray *
list_tracks(const FtArmature *armature)
{
  GArray *tracks = g_array_new(FALSE, FALSE, sizeof(Track));

  for (int i = 0; i < armature->n_nodes; i++) {
    for (FtChannelKind kind = FT_POSITION; kind <= FT_SCALE; kind++) {
      if (armature->nodes[i].is_keyed[kind])
        g_array_append_vals(tracks, &(Track){i, kind}, 1);
    }
  }
  return tracks;
}

static int
add_times(FtGltf *gltf, int n_frames, double rate)
{
  float *times = g_new(float, n_frames);

  for (int i = 0; i < n_frames; i++)
    times[i] = (float)(i / rate);

  int accessor = ft_gltf_add_accessor(gltf, times, n_frames, 1, FT_GLTF_FLOAT, FT_GLTF_NO_TARGET);

  ft_gltf_add_bounds(gltf, accessor);
  return accessor;
}

static gboolean
add_channel(FtGltf *gltf, JsonObject *animation, Track *track, int node, int times, gsize n_frames,
            GError **error)
{
  static const char *const paths[] = {"translation", "rotation", "scale"};
  int index = 0;
  JsonObject *sampler = ft_json_append_object(animation, "samplers", &index);
  JsonObject *channel = ft_json_append_object(animation, "channels", NULL);
  JsonObject *target = ft_json_add_object(channel, "target");

  track->keys = ft_allocate(n_frames * get_width(track), sizeof(float), error);
  if (track->keys == NULL)
    return FALSE;
  json_object_set_int_member(sampler, "input", times);
  json_object_set_int_member(sampler, "output",
                             ft_gltf_add_accessor(gltf, track->keys, n_frames, get_width(track),
                                                  FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
  json_object_set_int_member(channel, "sampler", index);
  json_object_set_int_member(target, "node", node);
  json_object_set_string_member(target, "path", paths[track->kind]);
  return TRUE;
}

static void
set_key(const Track *track, gsize index, const FtPlacing *local)
{
  float *key = track->keys + index * get_width(track);
  FtQuat q = local->rigid.rotation;

  if (track->kind != FT_ROTATION) {
    ft_vec3_to_floats(track->kind == FT_SCALE ? local->scale : local->rigid.position, key);
    return;
  }

  /* Some players take the long way round between keys of opposite sign. */
  double sign =
      index > 0 && ft_quat_dot(q, (FtQuat){key[-4], key[-3], key[-2], key[-1]}) < 0 ? -1 : 1;

  ft_vec3_to_floats(ft_vec3_scale(ft_vec3(q.x, q.y, q.z), sign), key);
  key[3] = (float)(q.w * sign);
}

static gboolean
fill_tracks(const FtArmature *armature, const GArray *tracks, GCancellable *cancellable,
            GError **error)
{
  g_autofree FtPlacing *local = g_new(FtPlacing, armature->n_nodes);

  for (int k = 0; k < ft_clip_get_n_motion_frames(armature->clip); k++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    ft_armature_read(armature, k, local);
    for (guint t = 0; t < tracks->len; t++) {
      const Track *track = &g_array_index(tracks, Track, t);

      set_key(track, k, &local[track->node]);
    }
  }
  return TRUE;
}

static gboolean
add_animation(FtGltf *gltf, const FtArmature *armature, const int *targets, const char *name,
              GCancellable *cancellable, GError **error)
{
  g_autoptr(GArray) tracks = list_tracks(armature);
  int n_frames = ft_clip_get_n_motion_frames(armature->clip);

  if (n_frames == 0)
    return TRUE;
  if (n_frames > MAX_FRAMES || (gint64)sizeof(float[4]) * n_frames * tracks->len > MAX_KEY_BYTES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the clip is too long for a GLB file; trim it or lower its frame rate"));
    return FALSE;
  }

  JsonObject *animation = ft_json_append_object(gltf->root, "animations", NULL);
  g_autofree char *printable = ft_name_make_printable(name != NULL ? name : FT_UNNAMED_ANIMATION);
  int times = add_times(gltf, n_frames, ft_clip_get_rate(armature->clip));

  json_object_set_string_member(animation, "name", printable);
  for (guint t = 0; t < tracks->len; t++) {
    Track *track = &g_array_index(tracks, Track, t);

    if (!add_channel(gltf, animation, track, targets != NULL ? targets[track->node] : track->node,
                     times, n_frames, error))
      return FALSE;
  }
  return fill_tracks(armature, tracks, cancellable, error);
}

gboolean
ft_glb_add_animations(FtGltf *gltf, const FtArmature *armature, const int *targets,
                      const FtExportOptions *options, GCancellable *cancellable, GError **error)
{
  gboolean is_done = add_animation(gltf, armature, targets, options->name, cancellable, error);

  for (int i = 0; i < options->n_others && is_done; i++) {
    g_autoptr(FtArmature) other = ft_armature_new_like(armature, options->others[i].clip);

    is_done = add_animation(gltf, other, targets, options->others[i].name, cancellable, error);
  }
  return is_done;
}
