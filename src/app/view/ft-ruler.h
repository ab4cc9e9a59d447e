/* The timeline's ruler, in seconds and frames of the source. */
#pragma once

#include "ft-plot.h"

void ft_ruler_draw(const FtPlot *plot, const FtClip *source, double height);
