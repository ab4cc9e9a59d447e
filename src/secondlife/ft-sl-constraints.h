/* A .anim's constraints, played on Second Life's body. Two-bone IK stands in for the viewer's
 * springs. */
#pragma once

#include "ft-sl-rules.h"
#include "ft-stage.h"

/* The stage's clip as its constraints bend it on that avatar; NULL if it has none that play. */
FtClip *ft_sl_constrain(FtStage *stage);

/* From 0 to 1. */
double ft_sl_constraint_get_weight(const FtSlConstraint *self, double time);

/* Where one end of it is in a pose of the stage. That end must be a volume. */
FtVec3 ft_sl_constraint_get_point(const FtSlConstraint *self, int end, const FtStage *stage,
                                  const FtTransform *pose);

/* One that keeps the pelvis as high over the ground as it is in a pose, in proportion to any
 * avatar's size. It has no times yet. */
FtSlConstraint ft_sl_constraint_for_ground(const FtStage *stage, const FtTransform *pose);
gboolean ft_sl_constraint_grounds_pelvis(const FtSlConstraint *self);

/* Whether it plays such a one at any time. `self` may be NULL. */
gboolean ft_sl_animation_grounds_pelvis(const FtSlAnimation *self);

/* Whether such a one holds in full from the stage's first frame to its last. */
gboolean ft_sl_pelvis_is_grounded(const FtStage *stage);
