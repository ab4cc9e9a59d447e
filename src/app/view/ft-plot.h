/* Drawing along the timeline's frames, a column of pixels at a time, so that the cost is that of
 * the picture and not of the clip. */
#pragma once

#include "ft-envelope.h"
#include "ft-palette.h"

#include <pango/pangocairo.h>

/* The timeline's frames at the left and right edges. */
typedef struct {
  double first, last;
} FtFrameSpan;

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  const FtPalette *palette;
  FtFrameSpan span;
  int width;
  int scale; /* Of the screen's pixels to one of ours. */
} FtPlot;

static inline double
ft_plot_get_x(const FtPlot *self, double frame)
{
  return self->width * (frame - self->span.first) / (self->span.last - self->span.first);
}

static inline double
ft_plot_get_frame(const FtPlot *self, double x)
{
  return self->span.first + x / self->width * (self->span.last - self->span.first);
}

/* Fills the path. */
void ft_plot_fill(const FtPlot *self, FtColour colour, double alpha);

/* A curve with a value for each frame of `clip` from `first_frame` on, drawn at zero + value ·
 * rise. */
typedef struct {
  const FtEnvelope *envelope;
  const FtClip *clip;
  int first_frame;
  double zero, rise;
  double thickness;
  gboolean is_dashed;
} FtPlotCurve;

void ft_plot_draw_curve(const FtPlot *self, FtPlotCurve curve, double height, FtColour colour);

/* Stretches of frames, flagged by the columns that they touch. */
typedef struct {
  const FtPlot *plot;
  double origin, step; /* The x of the clip's frame 0, and of each further one. */
  FtRun limits;
  guint8 *columns;
} FtPlotBars;

FtPlotBars ft_plot_bars_start(const FtPlot *plot, const FtAnalysis *analysis);
void ft_plot_bars_mark(FtPlotBars *self, FtRun frames);

/* Adds a rectangle for each run of columns. */
void ft_plot_bars_add(const FtPlotBars *self, double y, double height);
void ft_plot_bars_clear(FtPlotBars *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtPlotBars, ft_plot_bars_clear)
