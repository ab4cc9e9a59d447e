#include "ft-sl-animation.h"

#include "ft-sl-joints.h"
#include "ft-sl-keys.h"

#include <string.h>

#define HEADER_BYTES 45
#define TRACK_BYTES 13
#define CONSTRAINT_BYTES 86

const char *const ft_sl_hand_names[] = {
    "spread",       "relaxed",   "point",         "fist",        "relaxed-left",
    "point-left",   "fist-left", "relaxed-right", "point-right", "fist-right",
    "salute-right", "typing",    "peace-right",   "palm-right",  NULL,
};

const char *const ft_sl_expression_names[] = {
    "none",    "aaaaah",      "afraid", "angry",    "big-smile", "bored",   "cry",
    "disdain", "embarrassed", "frown",  "kiss",     "laugh",     "plllppt", "repulsed",
    "sad",     "shrug",       "smile",  "surprise", "wink",      "worry",   NULL,
};

const char *const ft_sl_emotes[] = {
    "",
    "express_open_mouth",
    "express_afraid_emote",
    "express_anger_emote",
    "express_toothsmile",
    "express_bored_emote",
    "express_cry_emote",
    "express_disdain",
    "express_embarrassed_emote",
    "express_frown",
    "express_kiss",
    "express_laugh_emote",
    "express_tongue_out",
    "express_repulsed_emote",
    "express_sad_emote",
    "express_shrug_emote",
    "express_smile",
    "express_surprise_emote",
    "express_wink_emote",
    "express_worry_emote",
    NULL,
};

int
ft_sl_find_emote(const char *emote)
{
  for (int i = 0; ft_sl_emotes[i] != NULL; i++) {
    if (g_ascii_strcasecmp(ft_sl_emotes[i], emote) == 0)
      return i;
  }
  return -1;
}

static void
clear_track(gpointer data)
{
  FtSlTrack *track = data;

  g_free(track->name);
  g_array_unref(track->keys[FT_SL_ROTATIONS]);
  g_array_unref(track->keys[FT_SL_POSITIONS]);
}

FtSlAnimation *
ft_sl_animation_new_like(const FtSlAnimation *other)
{
  FtSlAnimation *self = g_atomic_rc_box_new(FtSlAnimation);

  *self = *other;
  self->emote = g_strdup(other->emote);
  self->constraints = g_array_copy(other->constraints);
  self->tracks = g_array_new(FALSE, FALSE, sizeof(FtSlTrack));
  g_array_set_clear_func(self->tracks, clear_track);
  return self;
}

FtSlAnimation *
ft_sl_animation_new(double duration)
{
  g_autoptr(GArray) constraints = g_array_new(FALSE, FALSE, sizeof(FtSlConstraint));

  return ft_sl_animation_new_like(&(FtSlAnimation){
      .duration = duration,
      .priority = 2,
      .loop_out = duration,
      .ease_in = 0.3,
      .ease_out = 0.3,
      .hands = 1,
      .emote = "",
      .constraints = constraints,
      .source_start = 1,
      .source_rate = 1,
      .key_degrees = FT_SL_DEFAULT_KEY_DEGREES,
      .key_mm = FT_SL_DEFAULT_KEY_MM,
  });
}

FtSlAnimation *
ft_sl_animation_new_outline(const FtSlAnimation *other)
{
  FtSlAnimation *self = ft_sl_animation_new_like(other);

  for (guint i = 0; i < other->tracks->len; i++) {
    const FtSlTrack *old = ft_sl_animation_get_track(other, i);
    FtSlTrack *track = ft_sl_animation_add_track(self, old->name, old->priority);

    track->is_held = old->is_held;
    track->has_rest_offset = old->has_rest_offset;
    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++)
      g_array_append_vals(track->keys[curve], old->keys[curve]->data, ft_sl_track_has(old, curve));
  }
  return self;
}

static void
clear(gpointer data)
{
  FtSlAnimation *self = data;

  g_free(self->emote);
  g_array_unref(self->tracks);
  g_array_unref(self->constraints);
}

void
ft_sl_animation_unref(FtSlAnimation *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

static const char *
proper_name(const char *name)
{
  int bone = ft_sl_find_bone(name);

  return bone != FT_NO_JOINT ? ft_sl_bones[bone].name : name;
}

FtSlTrack *
ft_sl_animation_add_track(FtSlAnimation *self, const char *name, int priority)
{
  FtSlTrack track = {g_strdup(proper_name(name)), ft_sl_find_joint(name), priority};

  for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++)
    track.keys[curve] = g_array_new(FALSE, FALSE, sizeof(FtSlKey));
  g_array_append_val(self->tracks, track);
  return ft_sl_animation_get_track(self, self->tracks->len - 1);
}

/* A skeleton spells a track's spaces as underscores. */
static gboolean
is_one_name(const char *a, const char *b)
{
  for (; *a != '\0' && (*a == *b || (*a == ' ' && *b == '_')); a++)
    b++;
  return *a == *b;
}

const FtSlTrack *
ft_sl_animation_find_track(const FtSlAnimation *self, const char *name)
{
  int joint = ft_sl_find_joint(name);

  for (guint i = 0; i < self->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(self, i);

    if (track->joint == joint && (joint != FT_NO_JOINT || is_one_name(track->name, name)))
      return track;
  }
  return NULL;
}

void
ft_sl_track_mark(FtSlTrack *self, FtSlCurve curve, gboolean is_keyed)
{
  g_array_set_size(self->keys[curve], 0);
  g_array_append_vals(self->keys[curve], &(FtSlKey){.rotation = FT_QUAT_IDENTITY}, is_keyed);
}

gboolean
ft_sl_animation_keys(const FtSlAnimation *self, int joint, FtSlCurve curve)
{
  return ft_sl_track_has(ft_sl_animation_find_track(self, ft_sl_joint_get_name(joint)), curve);
}

int
ft_sl_track_get_priority(const FtSlTrack *self, const FtSlAnimation *animation)
{
  return CLAMP(self->priority != FT_SL_BASE_PRIORITY ? self->priority : animation->priority, 0,
               FT_SL_MAX_PRIORITY);
}

gboolean
ft_sl_animation_mixes_priorities(const FtSlAnimation *self)
{
  for (guint i = 1; i < self->tracks->len; i++) {
    if (ft_sl_track_get_priority(ft_sl_animation_get_track(self, i), self) !=
        ft_sl_track_get_priority(ft_sl_animation_get_track(self, 0), self))
      return TRUE;
  }
  return FALSE;
}

gsize
ft_sl_animation_get_size(const FtSlAnimation *self)
{
  gsize size =
      HEADER_BYTES + strlen(self->emote) + (gsize)self->constraints->len * CONSTRAINT_BYTES;

  for (guint i = 0; i < self->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(self, i);

    size +=
        TRACK_BYTES + strlen(track->name) +
        sizeof(FtSlCodes) * (track->keys[FT_SL_ROTATIONS]->len + track->keys[FT_SL_POSITIONS]->len);
  }
  return size;
}

GBytes *
ft_sl_animation_wrap(FtSlAnimation *self)
{
  return g_bytes_new_with_free_func(self, sizeof *self, (GDestroyNotify)ft_sl_animation_unref,
                                    g_atomic_rc_box_acquire(self));
}

const FtSlAnimation *
ft_sl_animation_of(const FtClip *clip)
{
  GBytes *wrapped = ft_clip_get_info(clip)->second_life;

  return wrapped != NULL ? g_bytes_get_data(wrapped, NULL) : NULL;
}

FtClip *
ft_sl_animation_attach(FtSlAnimation *self, FtClip *clip)
{
  g_autoptr(GBytes) wrapped = ft_sl_animation_wrap(self);
  FtClipInfo info = *ft_clip_get_info(clip);

  info.second_life = wrapped;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}
