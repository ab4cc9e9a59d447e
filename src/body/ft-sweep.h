/* Where the flesh or the joints are in every frame of a stage, for measures that read a whole clip.
 */
#pragma once

#include "ft-stage.h"

#include <gio/gio.h>

typedef struct {
  int k; /* 0 is the stage's first_frame. */
  FtVec3 hips;
  FtVec3 toe_pivots[2];  /* By FtSide, as ft_stage_get_toe_pivot(); unset without feet. */
  const FtVec3 *centres; /* By ball; only those that bear weight are set. */
} FtSweptFrame;

typedef void FtSweepFunc(const FtSweptFrame *frame, gpointer data);

/* Calls `func` once for each frame that plays, on all cores and in no order. FALSE if cancelled. */
gboolean ft_stage_sweep(const FtStage *stage, FtSweepFunc *func, gpointer data,
                        GCancellable *cancellable);

typedef void FtPoseFunc(int k, const FtTransform *pose, gpointer data);

/* The same with a pose, in which only these joints of the rig are set. Any may be FT_NO_JOINT. */
gboolean ft_stage_sweep_joints(const FtStage *stage, const int *joints, int n_joints,
                               FtPoseFunc *func, gpointer data, GCancellable *cancellable);
