/* A skeleton and rows of channel values. Immutable, so any thread may read it. A clip either
 * stores its rows or is a view that computes each on demand from the clip beneath. */
#pragma once

#include "ft-roles.h"
#include "ft-skin.h"

/* An axis and which way along it. */
typedef enum { FT_UP_X, FT_UP_Y, FT_UP_Z, FT_UP_MINUS_X, FT_UP_MINUS_Y, FT_UP_MINUS_Z } FtUp;

/* How a foot lies when flat: unit vectors in the ankle's own frame. */
typedef struct {
  FtVec3 down;
  FtVec3 forward;
  gboolean meets_toe; /* The rig is known to stand on its toe joint, with no flesh below. */
  double depth;       /* Below the ankle, in legs, where the file shows it; else 0. */
} FtSole;

typedef struct FtClip FtClip;

/* All of a clip but its rows. An edit copies its input's and changes what it must. */
typedef struct {
  FtSkeleton *skeleton;
  int n_frames;      /* With the reference frame. */
  double frame_time; /* As in the file; ft_clip_get_rate() undoes its rounding. */
  FtSkin *skin;      /* NULL unless the skeleton is a model's. */

  /* Settled at loading: stated by the file, or else detected. */
  gboolean has_reference;
  double metres_per_unit;
  double stated_unit;     /* 0 in a file that has no word on its unit, or on how its root counts. */
  gboolean rate_is_guess; /* Neither the file nor the user has stated it. */
  FtUp up;
  FtRoles *roles;
  FtSole soles[2]; /* By FtSide; zero without legs. */

  /* The size of avatar that its travel fits, and the size that its own skeleton has. They differ
   * after a resize of the hips alone. A clip that is made with 0 for either has 1. */
  double made_for;
  double skeleton_size;

  gboolean is_cycle; /* The last frame is the first motion frame again, the travel aside. */

  /* Motion frame k shows the opened file's frame source_start + k · source_step. */
  double source_start;
  double source_step;
  double speed; /* How many times as fast as that file it plays. A clip made with 0 has 1. */

  /* What the user has said about the feet, as FtContactMarks in the opened file's frames; or NULL.
   */
  GBytes *contact_marks;
  int period; /* In a cycle that is played several times, the frames of one; else 0. */

  /* The clip before it was thinned to too few frames to show a flight; else NULL. */
  FtClip *unthinned;

  /* What a .anim holds besides motion, or NULL; see ft_sl_animation_of(). Its times are true for a
   * loaded clip and a finished result, but not between steps. */
  GBytes *second_life;

  GBytes *asset; /* The file that it is a take of, or NULL; see ft_asset_of(). */
  int take;
  int n_missing_frames; /* That the file declared and did not hold, as when it is half written. */
  /* FtRuns of the opened file's frames in which a value was NaN or infinite, so that an earlier one
   * is held; or NULL. */
  GBytes *held_frames;
} FtClipInfo;

typedef void (*FtReadRowFunc)(const FtClip *base, gconstpointer data, int frame, double *row);

/* Takes `rows`, and its own references to what `info` points to. */
FtClip *ft_clip_new_stored(const FtClipInfo *info, double *rows);

/* `data` is copied and handed to `read_row`. A NULL `read_row` passes rows through. */
FtClip *ft_clip_new_view(FtClip *base, const FtClipInfo *info, FtReadRowFunc read_row,
                         gconstpointer data, gsize data_size);

/* The same, but it takes `data`. */
FtClip *ft_clip_new_view_full(FtClip *base, const FtClipInfo *info, FtReadRowFunc read_row,
                              gpointer data, GDestroyNotify free_data);

/* A view with the poses of `base` in other Euler angles. Takes `data`. */
FtClip *ft_clip_new_respelling(FtClip *base, FtReadRowFunc read_row, gpointer data,
                               GDestroyNotify free_data);

FtClip *ft_clip_ref(FtClip *self);
void ft_clip_unref(FtClip *self);

const FtClipInfo *ft_clip_get_info(const FtClip *self);
void ft_clip_read_row(const FtClip *self, int frame, double *row);

/* A row with the same pose, for callers that do not mind how its angles are spelt. */
void ft_clip_read_pose_row(const FtClip *self, int frame, double *row);

/* Room for one row; free it with g_free(). */
double *ft_clip_new_row(const FtClip *self);

/* A row that holds a local pose, as far as the channels allow. */
double *ft_clip_new_row_for_pose(const FtClip *self, const FtTransform *local);

/* A frame's pose. A clip with no frames gives its rest pose. */
void ft_clip_read_local(const FtClip *self, int frame, FtTransform *local);
void ft_clip_read_world(const FtClip *self, int frame, FtTransform *world);

/* Motion frames are those that are played: all but the reference frame. */
int ft_clip_get_first_motion_frame(const FtClip *self);
int ft_clip_get_n_motion_frames(const FtClip *self);

/* The frame of the i-th of `n_samples` spread evenly over the motion; 0 without frames. */
int ft_clip_get_sample_frame(const FtClip *self, int i, int n_samples);

/* Frames a second. A frame time within 0.02% of a whole rate means that rate. */
double ft_clip_get_rate(const FtClip *self);

/* Seconds from the first motion frame to the last. */
double ft_clip_get_duration(const FtClip *self);

/* The frame nearest a time, which runs from the first motion frame. It may lie past the end. */
double ft_clip_get_frame_at(const FtClip *self, double seconds);

/* Between this clip's frames and the opened file's; either may be fractional. */
double ft_clip_frame_to_source(const FtClip *self, double frame);
double ft_clip_frame_from_source(const FtClip *self, double source_frame);

/* "x", "y", "z", "-x", "-y" and "-z", by FtUp, then NULL. */
extern const char *const ft_up_names[];

FtVec3 ft_up_get_vector(FtUp up);

/* Turns a file's axes so that Y is up; for Z up, (x, y, z) becomes (x, z, −y). */
FtQuat ft_up_get_turn_to_y(FtUp up);

/* From the axes of a file with one way up to those of a file with another, by way of Y. */
FtQuat ft_up_get_turn(FtUp from, FtUp to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtClip, ft_clip_unref)
