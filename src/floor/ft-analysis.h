/* What an avatar does with the floor in every frame. Immutable, and linear in the clip's length. */
#pragma once

#include "ft-contacts.h"
#include "ft-ground.h"
#include "ft-stage.h"

#include <gio/gio.h>

/* What one foot does during one of its contacts. */
typedef struct {
  FtSide side;
  int first, last;
  /* The middle of its print on the ground, when it lands and when it leaves. They differ by as much
   * as it slid: rolling from heel to toe does not count. */
  FtVec3 start, end;
  FtVec3 heading;     /* From heel to toe, of length 1 or 0. */
  double slide_speed; /* Metres a second. */
} FtFootprint;

typedef struct {
  FtStage *stage;
  FtGround *ground;   /* What it is measured against: the floor, or any stairs or ramp it climbs. */
  FtGround *tilt;     /* Where the clip has the floor instead, if that is tilted; else NULL. */
  gboolean is_cycle;  /* The last frame is the first again. */
  gboolean is_pinned; /* The hips never move, though the legs do or the hips are at the origin. */

  /* As the stage's. Index k of each array below is the clip's frame first_frame + k. */
  int first_frame;
  int n_frames;
  double *base;      /* The height of the ground under the body's lowest point. */
  double *clearance; /* Metres from there up to that point. */
  guint8 *in_flight;
  guint8 *on_body; /* More than the feet bear the weight. */
  /* The clearance of whatever bears the weight; under a flight, the line from take-off to landing.
   */
  double *footing;
  double *hip_rise; /* Metres that the hips are above their height in frame 0. */

  FtContacts *contacts;
  FtFootprint *footprints; /* The left foot's in order, then the right's. None without legs. */
  int n_footprints;
  double slide_speed; /* Mean metres a second over the contacts that may bear weight. */
  gboolean slides;    /* More than a good capture does. */
  double drag;        /* The share of the hips' velocity that a planted foot keeps, as a rule. */
  /* Under a walk on the spot, how far the floor has moved, with the prints on it; else NULL. */
  FtVec3 *belt;
  FtVec3 *slips[2]; /* By FtSide: how far a planted foot has slid since it landed. */
} FtAnalysis;

/* Finds the ground and the contacts, and all that follows from them. NULL only when cancelled. */
FtAnalysis *ft_analysis_new(FtStage *stage, GCancellable *cancellable);

/* The same, but it takes `ground` as it is given, unless that is NULL. */
FtAnalysis *ft_analysis_new_given(FtStage *stage, FtGround *ground, GCancellable *cancellable);

/* ft_analysis_new() without the contacts, or anything after them, which take as long again. */
FtAnalysis *ft_analysis_new_heights(FtStage *stage, GCancellable *cancellable);
void ft_analysis_unref(FtAnalysis *self);

static inline gboolean
ft_analysis_climbs(const FtAnalysis *self)
{
  return self->ground->n_treads > 0 || ft_vec3_length(self->ground->slope) > 0;
}

/* `k` is an index, and is clamped to them. */
static inline FtVec3
ft_analysis_get_belt(const FtAnalysis *self, int k)
{
  return self->belt != NULL ? self->belt[CLAMP(k, 0, self->n_frames - 1)] : ft_vec3(0, 0, 0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtAnalysis, ft_analysis_unref)
