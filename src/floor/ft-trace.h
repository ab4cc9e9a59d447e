/* The few points of a body that the floor cares about, followed through a clip in one pass. */
#pragma once

#include "ft-curve.h"
#include "ft-stage.h"

#include <gio/gio.h>

typedef enum { FT_HEEL, FT_TOE } FtFootPoint;

/* What a body can stand on: either foot, by FtSide, or all the rest of it. */
typedef enum { FT_ON_LEFT, FT_ON_RIGHT, FT_ON_BODY, FT_N_BEARERS } FtBearer;

#define FT_LEVEL ft_vec3(0, 0, 0) /* A slope. */

/* Three curves, in metres on the stage. */
typedef struct {
  double *x, *y, *z;
} FtPath;

/* Each curve starts at the stage's first_frame, and all but the first have lost their noise. */
typedef struct {
  const FtStage *stage;
  int n_frames;
  gboolean is_cycle; /* The last frame is the first again. */
  double rate;
  double source_rate; /* Frames for each second of the motion as it was captured. */
  double leg_length;  /* In metres. */
  gboolean has_feet;
  gboolean is_pinned; /* See ft_hips_are_pinned(). */
  int speed_reach;    /* Frames either side of one, over which its speed is taken. */

  double *exact_lowest;
  double *lowest; /* The height of the lowest skin, or else flesh. */
  /* Of the flesh in any case. Between two dips of a skin's toes, a step would look like a hop. */
  double *lowest_flesh;
  double *body_height; /* The same without the feet. */
  double *mass_height; /* Of the centre of mass. */
  double *hand_heights[2];
  FtPath hips;
  FtPath feet[2][2]; /* By FtSide and FtFootPoint. The height is the sole's. */
  double *shares;    /* Of the body's mass, by ball. */
} FtTrace;

/* `stage` must outlive it. NULL only when cancelled. */
FtTrace *ft_trace_new(const FtStage *stage, GCancellable *cancellable);
void ft_trace_free(FtTrace *self);

/* Over the floor, in metres a second. */
static inline FtVec3
ft_trace_get_velocity(const FtTrace *self, const FtPath *path, int k)
{
  int from = MAX(k - self->speed_reach, 0);
  int to = MIN(k + self->speed_reach, self->n_frames - 1);
  double per_second = self->rate / MAX(to - from, 1);

  return ft_vec3((path->x[to] - path->x[from]) * per_second, 0,
                 (path->z[to] - path->z[from]) * per_second);
}

static inline FtVec3
ft_path_get(const FtPath *path, int k)
{
  return ft_vec3(path->x[k], path->y[k], path->z[k]);
}

static inline const FtPath *
ft_trace_get_low_end(const FtTrace *self, FtSide side, int k)
{
  const FtPath *foot = self->feet[side];

  return &foot[foot[FT_TOE].y[k] < foot[FT_HEEL].y[k] ? FT_TOE : FT_HEEL];
}

/* Infinite for feet that there are not. */
static inline double
ft_trace_get_height(const FtTrace *self, FtBearer bearer, int k)
{
  if (bearer == FT_ON_BODY)
    return self->body_height[k];
  return self->has_feet ? ft_trace_get_low_end(self, (FtSide)bearer, k)->y[k] : INFINITY;
}

/* The same, counted from a plane through the origin that has this slope. */
double ft_trace_get_height_over(const FtTrace *self, FtBearer bearer, int k, FtVec3 slope);

/* The middle of a sole, or the lowest flesh under the hips. */
FtVec3 ft_trace_get_place(const FtTrace *self, FtBearer bearer, int k);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtTrace, ft_trace_free)
