#include "ft-plot.h"

#define DASH 3

void
ft_plot_fill(const FtPlot *self, FtColour colour, double alpha)
{
  cairo_set_source_rgba(self->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
  cairo_fill(self->cr);
}

void
ft_plot_add_curve(const FtPlot *self, FtPlotCurve curve)
{
  double last = ft_clip_get_info(curve.clip)->n_frames - 1 - curve.first_frame;
  double pixel = 1.0 / self->scale;
  /* Each column takes in a little of its neighbours, or a steep line would be thinner. */
  double spread = (curve.thickness - pixel) / 2 - 0.15;

  for (int column = 0; column < self->width * self->scale && last >= 0; column++) {
    double x = column * pixel;
    double a = ft_clip_frame_from_source(curve.clip, ft_plot_get_frame(self, x - fmax(spread, 0))) -
               curve.first_frame;
    double b = ft_clip_frame_from_source(curve.clip,
                                         ft_plot_get_frame(self, x + pixel + fmax(spread, 0))) -
               curve.first_frame;

    /* A single pose has no length, and is drawn as long as a frame. */
    if (fmax(a, b) < 0 || fmin(a, b) > fmax(last, 1) || (curve.is_dashed && (int)x / DASH % 2 == 1))
      continue;

    FtRange range = ft_envelope_get(curve.envelope, fmin(a, b), fmax(a, b));
    double top = curve.zero + fmin(range.low * curve.rise, range.high * curve.rise);

    cairo_rectangle(self->cr, x, top - 0.4 * curve.thickness, pixel,
                    (range.high - range.low) * fabs(curve.rise) + 0.8 * curve.thickness);
  }
}

FtPlotBars
ft_plot_bars_start(const FtPlot *plot, const FtAnalysis *analysis)
{
  const FtClip *clip = analysis->stage->clip;
  double origin = ft_plot_get_x(plot, ft_clip_frame_to_source(clip, 0));

  return (FtPlotBars){
      plot,
      origin,
      ft_plot_get_x(plot, ft_clip_frame_to_source(clip, 1)) - origin,
      {analysis->first_frame, analysis->first_frame + MAX(analysis->n_frames - 1, 1)},
      g_new0(guint8, plot->width + 1)};
}

/* From half a frame before the first to half a frame after the last, and never too thin to see. */
void
ft_plot_bars_mark(FtPlotBars *self, FtRun frames)
{
  gboolean is_all =
      self->limits.last - self->limits.first == 1 && frames.first == self->limits.first;
  double a = self->origin + self->step * MAX(frames.first - 0.5, self->limits.first);
  double b = self->origin + self->step * MIN(frames.last + (is_all ? 1 : 0.5), self->limits.last);
  double left = MIN(a, b), right = MAX(a, b);

  if (right < 0 || left >= self->plot->width)
    return;

  int first = (int)MAX(left + 0.5, 0), end = (int)MIN(right + 0.5, self->plot->width);

  memset(self->columns + first, TRUE, MAX(end - first, 1));
}

void
ft_plot_bars_add(const FtPlotBars *self, double y, double height)
{
  for (FtRun run = FT_RUN_START; ft_run_next(&run, self->columns, self->plot->width);)
    cairo_rectangle(self->plot->cr, run.first, y, run.last - run.first + 1, height);
}

void
ft_plot_bars_clear(FtPlotBars *self)
{
  g_free(self->columns);
}
