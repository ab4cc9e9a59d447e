/* Where the feet, toes and hips must go so that a planted foot stays put, on top of the ground. */
#pragma once

#include "ft-grip.h"

/* What the feet stand on. */
typedef enum {
  FT_STAND_ON_NOTHING, /* Their height is left as it is. */
  FT_STAND_ON_FOOTING, /* The ground, as far above or below it as the body is. */
  FT_STAND_ON_GROUND,
} FtStandOn;

typedef struct {
  FtStandOn stand_on;
  gboolean moves_hips;
  gboolean lifts_steps; /* See ft-step-lift.h. */
} FtFootAims;

/* By frame, and by FtSide before that. */
typedef struct {
  FtTransform *ankles[2]; /* Each is within its leg's reach. */
  double *toe_lifts[2];   /* Radians. */
  double *hip_lifts;      /* Metres; all 0 unless the hips may move. */
} FtFootPlan;

/* `legs` and `grips` have the frames of `analysis`. */
FtFootPlan *ft_foot_plan_new(const FtAnalysis *analysis, const FtLegs *legs, FtGrip *const grips[2],
                             FtFootAims aims);

/* With nothing lifted, and the ankles yet to be placed. */
FtFootPlan *ft_foot_plan_new_empty(int n_frames);
void ft_foot_plan_free(FtFootPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFootPlan, ft_foot_plan_free)
