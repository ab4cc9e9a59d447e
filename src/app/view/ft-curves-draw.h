/* The selected joint's curves on the timeline. */
#pragma once

#include "ft-graph.h"

#define FT_LEGEND_HEIGHT 20

void ft_curves_draw(const FtCurves *self, const FtGraph *graph, cairo_t *cr);
void ft_curves_draw_legend(const FtCurves *self, const FtPalette *palette, cairo_t *cr,
                           PangoLayout *layout);
