/* Carries out a plan for the feet. Only the legs' new angles and the hips' lift are stored. */
#pragma once

#include "ft-foot-plan.h"

gboolean ft_leg_patch_can_move_hips(const FtStage *stage);

/* `legs` and `plan` have the stage's frames; for a cycle, with a copy of it before and after. NULL
 * only when cancelled. */
FtClip *ft_leg_patch_new(const FtStage *stage, const FtLegs *legs, const FtFootPlan *plan,
                         GCancellable *cancellable);
