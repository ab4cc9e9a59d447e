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
  int joint;
  gboolean is_rotation;
  float *keys; /* The document's. */
} Track;

static int
get_width(const Track *track)
{
  return track->is_rotation ? 4 : 3;
}

/* A joint without channels needs keys too if the bind pose has moved it. A root always has them,
 * since an animation may not be empty. */
static GArray *
list_tracks(const FtClip *clip, const FtTransform *bind)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  GArray *tracks = g_array_new(FALSE, FALSE, sizeof(Track));
  g_autofree FtTransform *rest = g_new(FtTransform, skeleton->n_joints);

  ft_pose_from_row(skeleton, NULL, rest);
  ft_clip_pose_to_y_up_metres(clip, rest);
  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];

    if (ft_joint_has_position(joint) || ft_vec3_distance(rest[j].position, bind[j].position) > 0)
      g_array_append_vals(tracks, &(Track){.joint = j}, 1);
    if (joint->order.n_axes > 0 || joint->parent == FT_NO_JOINT ||
        ft_quat_angle_between(rest[j].rotation, bind[j].rotation) > 0)
      g_array_append_vals(tracks, &(Track){.joint = j, .is_rotation = TRUE}, 1);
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
add_channel(FtGltf *gltf, JsonObject *animation, Track *track, int times, gsize n_frames,
            GError **error)
{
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
  json_object_set_int_member(target, "node", track->joint);
  json_object_set_string_member(target, "path", track->is_rotation ? "rotation" : "translation");
  return TRUE;
}

static void
set_key(const Track *track, gsize index, const FtTransform *local)
{
  float *key = track->keys + index * get_width(track);
  FtQuat q = local->rotation;

  if (!track->is_rotation) {
    ft_vec3_to_floats(local->position, key);
    return;
  }

  /* Some players take the long way round between keys of opposite sign. */
  double sign =
      index > 0 && ft_quat_dot(q, (FtQuat){key[-4], key[-3], key[-2], key[-1]}) < 0 ? -1 : 1;

  ft_vec3_to_floats(ft_vec3_scale(ft_vec3(q.x, q.y, q.z), sign), key);
  key[3] = (float)(q.w * sign);
}

static gboolean
fill_tracks(const FtClip *clip, const GArray *tracks, GCancellable *cancellable, GError **error)
{
  g_autofree FtTransform *local = g_new(FtTransform, ft_clip_get_info(clip)->skeleton->n_joints);

  for (int i = 0; i < ft_clip_get_n_motion_frames(clip); i++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    ft_clip_read_local(clip, ft_clip_get_first_motion_frame(clip) + i, local);
    ft_clip_pose_to_y_up_metres(clip, local);
    for (guint t = 0; t < tracks->len; t++) {
      const Track *track = &g_array_index(tracks, Track, t);

      set_key(track, i, &local[track->joint]);
    }
  }
  return TRUE;
}

gboolean
ft_glb_add_animation(FtGltf *gltf, const FtClip *clip, const FtTransform *bind, const char *name,
                     GCancellable *cancellable, GError **error)
{
  int n_frames = ft_clip_get_n_motion_frames(clip);
  g_autoptr(GArray) tracks = list_tracks(clip, bind);

  if (n_frames == 0)
    return TRUE;
  if (n_frames > MAX_FRAMES || (gint64)n_frames * tracks->len * 16 > MAX_KEY_BYTES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the clip is too long for a GLB file; trim it or lower its frame rate"));
    return FALSE;
  }

  JsonObject *animation = ft_json_append_object(gltf->root, "animations", NULL);
  g_autofree char *printable = ft_name_make_printable(name);
  int times = add_times(gltf, n_frames, ft_clip_get_rate(clip));

  json_object_set_string_member(animation, "name", printable);
  for (guint t = 0; t < tracks->len; t++) {
    if (!add_channel(gltf, animation, &g_array_index(tracks, Track, t), times, n_frames, error))
      return FALSE;
  }
  return fill_tracks(clip, tracks, cancellable, error);
}
