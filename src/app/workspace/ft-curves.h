/* One joint's channels through a whole result, and their picture on the timeline. Immutable. */
#pragma once

#include "ft-graph.h"

#define FT_LEGEND_HEIGHT 20

/* Reads every frame, so keep it off the main thread. NULL only when cancelled. */
FtCurves *ft_curves_new(FtClip *clip, int joint, GCancellable *cancellable);
void ft_curves_free(FtCurves *self);

/* What the legend says, for those who cannot see it. */
char *ft_curves_describe(const FtCurves *self);

void ft_curves_draw(const FtCurves *self, const FtGraph *graph, cairo_t *cr);
void ft_curves_draw_legend(const FtCurves *self, const FtPalette *palette, cairo_t *cr,
                           PangoLayout *layout);
