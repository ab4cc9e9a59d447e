/* Both legs in every frame that a stage plays, in metres on the stage. */
#pragma once

#include "ft-ik.h"
#include "ft-stage.h"

#include <gio/gio.h>

typedef struct {
  FtTransform hip, knee, ankle;
  FtTransform toes; /* The ankle again, in a foot without them. */
} FtLeg;

static inline FtLeg
ft_leg_from_pose(FtLimb limb, const FtTransform *pose)
{
  return (FtLeg){pose[limb.upper], pose[limb.middle], pose[limb.end], pose[ft_limb_get_last(limb)]};
}

typedef enum {
  /* In the ankle's frame. */
  FT_SOLE_HEEL,
  FT_SOLE_BALL,
  FT_SOLE_BONE_END, /* The toe joint, or the End Site of a foot without one. */
  /* In the toes' frame. A foot whose toes cannot bend has the ball for both, in the ankle's. */
  FT_SOLE_TOE_END,
  FT_SOLE_TOE_FLESH,
  FT_N_SOLE_POINTS,
} FtSolePoint;

/* What a foot may touch the ground with. */
typedef struct {
  FtVec3 offsets[FT_N_SOLE_POINTS];
  double radii[FT_N_SOLE_POINTS];
  FtVec3 across; /* In the ankle's frame: a turn about this bends the knee or dips the toes. */
  gboolean has_toe_joint;
  gboolean has_toes;      /* That the clip can bend. */
  gboolean turns_on_toes; /* On their joint, rather than on the ball, as its heel lifts. */

  const FtCover *cover; /* The stage's, if it stands on that; else NULL. */
  FtPin *binds;         /* The cover's, on the shin, the ankle and the toes. */
} FtFoot;

/* `pose` is any of the stage, which must outlive the foot. */
FtFoot ft_foot_describe(const FtStage *stage, const FtTransform *pose, FtSide side);
void ft_foot_clear(FtFoot *self);

/* Of each point of the sole, along `up`. On a skin, those of the toes are its lowest there, and the
 * others its lowest in the rest of the foot. */
void ft_foot_measure_heights(const FtFoot *self, FtSide side, const FtLeg *leg, FtVec3 up,
                             double heights[FT_N_SOLE_POINTS]);

/* The turn about `across`, backwards, that raises the end of `toe` by `depth`. */
double ft_toe_find_lift(FtVec3 toe, FtVec3 across, double depth);

typedef struct {
  int n_frames;
  double rate;
  double length;  /* Thigh plus shin. */
  FtFoot feet[2]; /* By FtSide, as are the frames. */
  FtLeg *frames[2];
} FtLegs;

/* The stage's body must have legs. NULL only when cancelled. */
FtLegs *ft_legs_new(const FtStage *stage, GCancellable *cancellable);
void ft_legs_free(FtLegs *self);

/* With the whole foot carried to `ankle`; the knee and hip stay where they were. */
FtLeg ft_leg_put_foot(const FtLeg *self, FtTransform ankle);

static inline FtVec3
ft_foot_locate(const FtFoot *self, const FtLeg *leg, FtSolePoint point)
{
  return ft_transform_point(point >= FT_SOLE_TOE_END && self->has_toes ? &leg->toes : &leg->ankle,
                            self->offsets[point]);
}

static inline FtVec3
ft_foot_get_pivot(const FtFoot *self, const FtLeg *leg)
{
  return self->turns_on_toes ? leg->toes.position : ft_foot_locate(self, leg, FT_SOLE_BALL);
}

/* The toe joint, or the end of a foot that has none. */
static inline FtVec3
ft_foot_get_toe(const FtFoot *self, const FtLeg *leg)
{
  return self->has_toe_joint ? leg->toes.position : ft_foot_locate(self, leg, FT_SOLE_BONE_END);
}

static inline FtIkLimb
ft_leg_get_limb(const FtLeg *self, const FtFoot *foot)
{
  return (FtIkLimb){self->hip, self->knee, self->ankle,
                    ft_quat_rotate(self->ankle.rotation, foot->across)};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtLegs, ft_legs_free)
