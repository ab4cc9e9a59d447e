#include "ft-plot.h"

#define DASH 3

void
ft_plot_fill(const FtPlot *self, FtColour colour, double alpha)
{
  cairo_set_source_rgba(self->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
  cairo_fill(self->cr);
}

/* Between two heights in pixels, with soft ends. */
static void
cover_column(cairo_surface_t *mask, int column, double top, double bottom)
{
  guchar *pixels = cairo_image_surface_get_data(mask) + column;
  gsize stride = cairo_image_surface_get_stride(mask);
  int end = (int)fmin(fmax(ceil(bottom), 0), cairo_image_surface_get_height(mask));

  for (int y = (int)fmin(fmax(top, 0), end); y < end; y++)
    pixels[y * stride] = (guchar)(255 * (MIN(bottom, y + 1) - MAX(top, y)));
}

/* Through a mask, since cairo would take the longer over a path the more jagged it was. */
void
ft_plot_draw_curve(const FtPlot *self, FtPlotCurve curve, double height, FtColour colour)
{
  cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, self->width * self->scale,
                                                     (int)fmax(height, 1) * self->scale);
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

    cover_column(mask, column, (top - 0.4 * curve.thickness) * self->scale,
                 (top + (range.high - range.low) * fabs(curve.rise) + 0.4 * curve.thickness) *
                     self->scale);
  }
  cairo_surface_mark_dirty(mask);
  cairo_surface_set_device_scale(mask, self->scale, self->scale);
  cairo_set_source_rgba(self->cr, colour.red, colour.green, colour.blue, colour.alpha);
  cairo_mask_surface(self->cr, mask, 0, 0);
  cairo_surface_destroy(mask);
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
