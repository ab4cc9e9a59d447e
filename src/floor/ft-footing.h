/* How high above the ground a body is, and how high whatever it seems to stand on. */
#pragma once

#include "ft-analysis.h"
#include "ft-stance.h"

/* Fills in `base`, `clearance`, `footing` and `on_body` of an analysis that has its ground and
 * flights. `rises` is what ft_flights_recall() gave. */
void ft_footing_measure(const FtTrace *trace, const GArray *stances, const double *rises,
                        FtAnalysis *analysis);

/* Makes the height of each foot in the trace count from what that foot could stand on. */
void ft_footing_level_feet(FtTrace *trace, const FtAnalysis *analysis);
