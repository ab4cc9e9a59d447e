/* Where each foot must go so that it stays put while it is planted. */
#pragma once

#include "ft-analysis.h"

/* How far to move one foot along the ground in each frame of the analysis, to undo
 * `slips`: how far it slides within each of its contacts. */
FtVec3 *ft_foot_plan_new(const FtAnalysis *analysis, FtSide side, const FtVec3 *slips);
