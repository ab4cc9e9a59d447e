/* An animation as Second Life holds it: settings, and keys for some joints. Times are seconds and
 * lengths metres, but the axes are BVH's; only the .anim file itself has Second Life's. It is built
 * once, and never changes after it has been shared. */
#pragma once

#include "ft-clip.h"
#include "ft-sl-limits.h"

#define FT_SL_BASE_PRIORITY (-1)
#define FT_SL_DEFAULT_KEY_DEGREES 0.1
#define FT_SL_DEFAULT_KEY_MM 0.5

typedef enum { FT_SL_ROTATIONS, FT_SL_POSITIONS, FT_SL_N_CURVES } FtSlCurve;

typedef struct {
  double time;
  union {
    FtQuat rotation;
    FtVec3 position; /* The pelvis's counts from where it stands, any other from its parent. */
  };
} FtSlKey;

typedef struct {
  char *name;
  int joint;                    /* See ft-sl-joints.h; FT_NO_JOINT for a name that it refuses. */
  int priority;                 /* Or FT_SL_BASE_PRIORITY. */
  GArray *keys[FT_SL_N_CURVES]; /* FtSlKeys in order of time; either may be empty. */

  /* Only in a table. */
  gboolean is_held;         /* It is keyed though it does not move. */
  gboolean has_rest_offset; /* Its position keys only repeat the skeleton's. */
} FtSlTrack;

/* Pins one collision volume to another or to the ground. Laid out as in the file. */
typedef struct {
  guint8 chain_length, type;
  char volumes[2][16]; /* Source and target. */
  float vectors[3][3]; /* Their offsets and a direction, in Second Life's axes. */
  float times[4];      /* Ease in starts and stops, then ease out. */
} FtSlConstraint;

typedef struct {
  double duration;
  int priority;
  gboolean loops;
  double loop_in, loop_out;
  double ease_in, ease_out;
  int hands; /* Indexes ft_sl_hand_names, though a file may hold one more. */
  char *emote;
  GArray *tracks;
  GArray *constraints;
  /* The tracks are a table: they name all that is keyed, with one key to mark each such curve, and
   * the motion is in the clip's rows. */
  gboolean is_table;
  gboolean bars_pelvis[FT_SL_N_CURVES]; /* The user has turned that curve off. */

  /* Time t is the opened file's frame source_start + t · source_rate. */
  double source_start, source_rate;

  /* How far a joint may stray when Footing thins the keys. */
  double key_degrees, key_mm;
} FtSlAnimation;

/* Then NULL. */
extern const char *const ft_sl_hand_names[];

/* Facial expressions as the upload dialog calls them, and as a file does. Each starts with the one
 * for none, and ends with NULL. */
extern const char *const ft_sl_expression_names[];
extern const char *const ft_sl_emotes[];

/* Indexes those; −1 for an emote that the dialog does not offer. */
int ft_sl_find_emote(const char *emote);

/* With the upload dialog's defaults, and no tracks. */
FtSlAnimation *ft_sl_animation_new(double duration);

/* Copies all but the tracks. */
FtSlAnimation *ft_sl_animation_new_like(const FtSlAnimation *other);

/* Copies all, but keeps only the first key of each curve. */
FtSlAnimation *ft_sl_animation_new_outline(const FtSlAnimation *other);
void ft_sl_animation_unref(FtSlAnimation *self);

/* The pointer lasts until the next track is added. A bone's alias becomes its proper name. */
FtSlTrack *ft_sl_animation_add_track(FtSlAnimation *self, const char *name, int priority);

/* The first with this name or alias, which is the one that plays; else NULL. */
const FtSlTrack *ft_sl_animation_find_track(const FtSlAnimation *self, const char *name);

/* In a table. */
void ft_sl_track_mark(FtSlTrack *self, FtSlCurve curve, gboolean is_keyed);

gboolean ft_sl_animation_keys(const FtSlAnimation *self, int joint, FtSlCurve curve);

/* The one that it plays at. */
int ft_sl_track_get_priority(const FtSlTrack *self, const FtSlAnimation *animation);

/* Whether its joints differ in priority. */
gboolean ft_sl_animation_mixes_priorities(const FtSlAnimation *self);

/* Bytes as a .anim file. */
gsize ft_sl_animation_get_size(const FtSlAnimation *self);

/* For FtClipInfo.second_life, and back; the latter gives NULL for a clip that has none. */
GBytes *ft_sl_animation_wrap(FtSlAnimation *self);
const FtSlAnimation *ft_sl_animation_of(const FtClip *clip);

/* A view that has these settings. */
FtClip *ft_sl_animation_attach(FtSlAnimation *self, FtClip *clip);

/* Its time at a frame of a clip that has it, whatever has been done to the clip's timing. */
static inline double
ft_sl_animation_get_time(const FtSlAnimation *self, const FtClip *clip, double frame)
{
  return (ft_clip_frame_to_source(clip, frame) - self->source_start) / self->source_rate;
}

/* `self` may be NULL. */
static inline gboolean
ft_sl_track_has(const FtSlTrack *self, FtSlCurve curve)
{
  return self != NULL && self->keys[curve]->len > 0;
}

static inline FtSlConstraint *
ft_sl_animation_get_constraint(const FtSlAnimation *self, guint index)
{
  return &g_array_index(self->constraints, FtSlConstraint, index);
}

static inline FtSlTrack *
ft_sl_animation_get_track(const FtSlAnimation *self, guint index)
{
  return &g_array_index(self->tracks, FtSlTrack, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSlAnimation, ft_sl_animation_unref)
