/* The selected joint's curves on the timeline, under their legend. */
#pragma once

#include "ft-curves.h"
#include "ft-plot.h"

void ft_curves_draw(const FtCurves *self, const FtPlot *plot, double height);
