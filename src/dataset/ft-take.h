/* A clip on its way into a dataset. Resampling and turning only change this description; frames
 * are computed from the clip as they are read. */
#pragma once

#include "ft-rig.h"

typedef struct {
  FtClip *clip;
  FtRig *rig;
  int root;        /* The clip's joint that is the rig's first. */
  int carrier;     /* The clip's joint whose place is the root's. */
  int first_frame; /* Of the clip. */
  double source_frame_time;

  int n_frames;
  double frame_time;
  FtDirection up;    /* FT_NO_DIRECTION leaves it to be inferred. */
  FtQuat world_turn; /* Of the scene. */
  FtQuat bone_turn;  /* Of the offsets, and so of every joint's own axes. */
  gboolean is_resampled;
  gboolean is_turned;
} FtTake;

/* Room to read frames in, and the latest one. */
typedef struct {
  double *row, *next_row;
  FtQuat *local;      /* By joint. */
  FtTransform *world; /* By node; only the root's until ft_frame_place_nodes(). */
} FtFrame;

/* Fails for a clip without frames. Messages do not name the file. */
FtTake *ft_take_new(FtClip *clip, gboolean drops_reference, gboolean is_up_declared,
                    GPtrArray *warnings, GError **error);
void ft_take_free(FtTake *self);

FtFrame *ft_frame_new(const FtTake *take);
void ft_frame_free(FtFrame *self);
void ft_frame_read(FtFrame *self, const FtTake *take, int index);
void ft_frame_place_nodes(FtFrame *self, const FtRig *rig);

/* The file's own angles, unless the take has changed them. */
void ft_frame_get_euler(const FtFrame *self, const FtTake *take, int joint, double radians[3]);

/* Exact, for a turn that takes axes to axes. */
FtVec3 ft_turn_squarely(FtQuat turn, FtVec3 v);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtTake, ft_take_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFrame, ft_frame_free)
