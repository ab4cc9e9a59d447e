/* When each foot is planted, and how far it slides meanwhile. */
#pragma once

#include "ft-analysis.h"
#include "ft-trace.h"

/* Fills in the contacts, slide and slips of an analysis that has its footing. */
void ft_gait_measure(const FtTrace *trace, FtAnalysis *analysis);
