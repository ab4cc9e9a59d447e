/* ft_stage_read_pose() for every frame that plays: a bundle at a time, on all cores, and only for
 * the joints that matter. Sweeps are made of this. */
#pragma once

#include "ft-bundle.h"
#include "ft-stage.h"

#include <gio/gio.h>

/* `pose` is by the rig's joints, and holds the `n` frames from the stage's k-th on. Its rotations
 * lack the stage's rig_axes. */
typedef void FtBundleFunc(int k, int n, const FtTransformBundle *pose, gpointer data);

typedef enum { FT_NEED_NOTHING, FT_NEED_PLACE, FT_NEED_ALL } FtNeed;

/* Poses the hips, as much of each joint as `needs` says, and all above them. FALSE if cancelled. */
gboolean ft_stage_pose_bundles(const FtStage *stage, const FtNeed *needs, FtBundleFunc *func,
                               gpointer data, GCancellable *cancellable);

/* The same for some of the stage's frames, which count from its first. `k` is then an index of
 * those. */
gboolean ft_stage_pose_chosen(const FtStage *stage, const int *frames, int n_frames,
                              const FtNeed *needs, FtBundleFunc *func, gpointer data,
                              GCancellable *cancellable);
