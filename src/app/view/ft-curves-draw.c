#include "ft-curves-draw.h"

#include "ft-label.h"

#define PADDING 4
#define LEGEND_HEIGHT 18
#define LEGEND_WIDTH 400

/* Rotations share one scale, so that they can be compared; each is centred in it. */
static FtRange
get_plotted_range(const FtCurves *self, int i)
{
  FtChannelKind kind = self->joint->channels[i].kind;
  double middle = (self->ranges[i].low + self->ranges[i].high) / 2;
  double span = kind == FT_ROTATION ? 2 : self->ranges[i].high - self->ranges[i].low;

  for (int other = 0; other < self->joint->n_channels && kind == FT_ROTATION; other++) {
    if (self->joint->channels[other].kind == kind)
      span = fmax(span, self->ranges[other].high - self->ranges[other].low);
  }
  return (FtRange){middle - span / 2, middle + span / 2};
}

/* All but rotations are dashed. */
static void
draw_channel(const FtCurves *self, int i, const FtPlot *plot, double height)
{
  FtChannel channel = self->joint->channels[i];
  FtRange range = get_plotted_range(self, i);
  double rise = -(height - LEGEND_HEIGHT - PADDING) / (range.high - range.low);

  ft_plot_draw_curve(
      plot,
      (FtPlotCurve){self->envelopes[i], self->clip, ft_clip_get_first_motion_frame(self->clip),
                    height - PADDING - range.low * rise, rise,
                    channel.kind == FT_ROTATION ? 2 : 1.25, channel.kind != FT_ROTATION},
      height, plot->palette->axes[channel.axis]);
}

/* Returns where the next entry starts. */
static double
add_to_legend(double x, const char *text, FtColour colour, const FtPlot *plot)
{
  FtLabel label = {.x = x, .y = LEGEND_HEIGHT / 2.0, .colour = colour};

  g_strlcpy(label.text, text, sizeof label.text);

  cairo_rectangle_t box = ft_label_lay_out(&label, plot->layout);

  ft_label_draw(&label, plot->layout, &box, plot->cr);
  cairo_new_path(plot->cr);
  return x + box.width;
}

void
ft_curves_draw(const FtCurves *self, const FtPlot *plot, double height)
{
  int last = ft_clip_get_info(self->clip)->n_frames - 1;
  double start = ft_plot_get_x(
      plot, fmin(ft_clip_frame_to_source(self->clip, ft_clip_get_first_motion_frame(self->clip)),
                 ft_clip_frame_to_source(self->clip, last)));
  /* Clear of the trim's handle, while that leaves room. */
  double x = add_to_legend(CLAMP(start, 0, fmax(plot->width - LEGEND_WIDTH, 40)),
                           self->joint->label, ft_colour_fade(plot->palette->text, 1.3), plot);

  /* Rotations first, since there may not be room for all. */
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < self->joint->n_channels; i++) {
      FtChannel channel = self->joint->channels[i];
      g_autofree char *text = ft_curves_describe_channel(self, i);

      if (!ft_curves_shows(self, i) || (channel.kind == FT_ROTATION) != (pass == 0))
        continue;
      draw_channel(self, i, plot, height);
      for (int dash = 0; dash < 15; dash += pass == 0 ? 3 : 6)
        cairo_rectangle(plot->cr, x + dash, LEGEND_HEIGHT / 2.0 - 1, 3, pass == 0 ? 2 : 1);
      ft_plot_fill(plot, plot->palette->axes[channel.axis], 1);
      x = add_to_legend(x + 11, text, plot->palette->text, plot);
    }
  }
}
