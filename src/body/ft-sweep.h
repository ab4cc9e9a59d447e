/* Where the flesh or the joints are in every frame of a stage, for measures that read a whole clip.
 */
#pragma once

#include "ft-bundle.h"
#include "ft-stage.h"

#include <gio/gio.h>

/* The first `n` of each bundle are the frames from the k-th on, where 0 is the stage's first. */
typedef struct {
  int k, n;
  const FtVec3Bundle *hips;
  FtVec3Bundle toe_pivots[2]; /* By FtSide, as ft_stage_get_toe_pivot(); unset without feet. */
  const FtVec3Bundle *const *centres; /* By ball; only those that bear weight are set. */
  /* The height of each foot's skin by FtSide, and of all the rest's; unset unless it stands on
   * that.
   */
  double skin[3][FT_BUNDLE_SIZE];
} FtSweptFrames;

typedef void FtSweepFunc(const FtSweptFrames *frames, gpointer data);

/* Gives `func` each frame that plays once, on all cores and in no order. FALSE if cancelled. */
gboolean ft_stage_sweep(const FtStage *stage, FtSweepFunc *func, gpointer data,
                        GCancellable *cancellable);

typedef void FtPoseFunc(int k, const FtTransform *pose, gpointer data);

/* The same a frame at a time with a pose, in which only these joints of the rig are set. Any may be
 * FT_NO_JOINT. */
gboolean ft_stage_sweep_joints(const FtStage *stage, const int *joints, int n_joints,
                               FtPoseFunc *func, gpointer data, GCancellable *cancellable);
