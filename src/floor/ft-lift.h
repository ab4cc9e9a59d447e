/* How far to raise a body to bring it to the ground, changing as little as will do. */
#pragma once

#include "ft-analysis.h"

/* Metres for each frame of the analysis, which has some. */
double *ft_lift_find(const FtAnalysis *analysis);
