/* How far to raise a body to bring it to the ground, changing as little as will do. */
#pragma once

#include "ft-analysis.h"

/* Metres for each frame of the analysis, which has some. */
double *ft_lift_find(const FtAnalysis *analysis);

/* Whether a foot goes so far below a body on the ground that no lift suits both. It then suits the
 * body. */
gboolean ft_analysis_buries_feet(const FtAnalysis *analysis);

/* For a grounded skin, which is known well enough for every frame to count: the little lifts that
 * close what gaps are left. */
double *ft_lift_find_settling(const FtAnalysis *analysis);

/* Whether it floats or sinks anywhere by more than the strict tolerance. */
gboolean ft_analysis_is_off_ground(const FtAnalysis *analysis);
