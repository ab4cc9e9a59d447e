/* The few points of a body that the floor cares about, followed through a clip in one pass. */
#pragma once

#include "ft-stage.h"

#include <gio/gio.h>

typedef enum { FT_HEEL, FT_TOE } FtFootPoint;

/* Three curves, in metres on the stage. */
typedef struct {
  double *x, *y, *z;
} FtPath;

/* Each curve starts at the stage's first_frame. */
typedef struct {
  int n_frames;
  gboolean is_cycle; /* The last frame is the first again. */
  double rate;
  double leg_length; /* In metres. */
  double *clearance;
  double *mass_height; /* Of the centre of mass. */
  FtPath hips;
  gboolean has_feet;
  FtPath feet[2][2]; /* By FtSide and FtFootPoint. The height is the underside's. */
} FtTrace;

/* NULL only when cancelled. */
FtTrace *ft_trace_new(const FtStage *stage, GCancellable *cancellable);
void ft_trace_free(FtTrace *self);

/* Over the floor, in metres a second. */
FtVec3 ft_trace_get_velocity(const FtTrace *self, const FtPath *path, int k);

static inline FtVec3
ft_path_get(const FtPath *path, int k)
{
  return ft_vec3(path->x[k], path->y[k], path->z[k]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtTrace, ft_trace_free)
