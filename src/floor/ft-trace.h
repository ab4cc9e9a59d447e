/* The few points of a body that the floor cares about, followed through a clip in one pass. */
#pragma once

#include "ft-contacts.h"
#include "ft-ground.h"

#include <gio/gio.h>

/* In leg lengths: the highest that a foot is found to be planted. */
#define FT_PLANTED_HEIGHT 0.06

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
  guint8 *is_planted;  /* On either foot, by the contacts that were given. */
  double *mass_height; /* Of the centre of mass. */
  FtPath hips;
  gboolean has_feet;
  FtPath feet[2][2]; /* By FtSide and FtFootPoint. The height is the gap to the ground. */
} FtTrace;

/* `contacts` may be NULL. NULL only when cancelled. */
FtTrace *ft_trace_new(const FtStage *stage, const FtGround *ground, const FtContacts *contacts,
                      GCancellable *cancellable);
void ft_trace_free(FtTrace *self);

/* Over the floor, in metres a second. */
FtVec3 ft_trace_get_velocity(const FtTrace *self, const FtPath *path, int k);

static inline FtVec3
ft_path_get(const FtPath *path, int k)
{
  return ft_vec3(path->x[k], path->y[k], path->z[k]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtTrace, ft_trace_free)
