/* How far each foot slides while it is planted. */
#pragma once

#include "ft-gait.h"

/* Fills in the prints, slips and slide of an analysis that has its contacts. */
void ft_slide_measure(const FtGait *gait, FtAnalysis *analysis);
