#include "ft-curves-draw.h"

#define PADDING 5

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

/* Where a pixel holds many frames, their lowest and highest stand for them all. */
static void
trace(const FtCurves *self, int i, const FtGraph *graph, cairo_t *cr)
{
  const float *values = self->values + (gsize)i * self->n_frames;
  double bottom = graph->height - FT_GRAPH_CONTACTS_HEIGHT - PADDING;
  FtRange range = get_plotted_range(self, i);
  double scale = (bottom - PADDING) / (range.high - range.low);
  int stride = 1 + self->n_frames / (2 * graph->width);

  for (int k = 0; k < self->n_frames; k += stride) {
    double frame =
        ft_clip_frame_to_source(self->clip, ft_clip_get_first_motion_frame(self->clip) + k);
    double x = graph->width * ft_frame_span_get_fraction(&graph->span, frame);
    FtRange here = {values[k], values[k]};

    for (int next = k + 1; next < MIN(k + stride, self->n_frames); next++)
      here = (FtRange){MIN(here.low, values[next]), MAX(here.high, values[next])};
    cairo_line_to(cr, x, bottom - scale * (here.low - range.low));
    cairo_line_to(cr, x, bottom - scale * (here.high - range.low));
  }
}

/* Strokes the path in a channel's colour; all but rotations are dashed. */
static void
stroke(FtChannel channel, const FtPalette *palette, cairo_t *cr)
{
  static const double dashes[] = {3, 3};
  FtColour colour = palette->axes[channel.axis];

  cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width(cr, channel.kind == FT_ROTATION ? 1.75 : 1);
  cairo_set_dash(cr, dashes, channel.kind == FT_ROTATION ? 0 : G_N_ELEMENTS(dashes), 0);
  cairo_stroke(cr);
}

void
ft_curves_draw(const FtCurves *self, const FtGraph *graph, cairo_t *cr)
{
  for (int i = 0; i < self->joint->n_channels; i++) {
    if (ft_curves_shows(self, i)) {
      trace(self, i, graph, cr);
      stroke(self->joint->channels[i], graph->palette, cr);
    }
  }
}

/* Returns where the next entry starts. */
static double
add_to_legend(double x, const char *text, FtColour colour, cairo_t *cr, PangoLayout *layout)
{
  FtLabel label = {.x = x, .y = FT_LEGEND_HEIGHT / 2.0, .colour = colour};

  g_strlcpy(label.text, text, sizeof label.text);

  cairo_rectangle_t box = ft_label_lay_out(&label, layout);

  ft_label_draw(&label, layout, &box, cr);
  cairo_new_path(cr);
  return x + box.width;
}

void
ft_curves_draw_legend(const FtCurves *self, const FtPalette *palette, cairo_t *cr,
                      PangoLayout *layout)
{
  double x = add_to_legend(0, self->joint->label, ft_colour_fade(palette->text, 1.3), cr, layout);

  /* Rotations first, since there may not be room for all. */
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < self->joint->n_channels; i++) {
      FtChannel channel = self->joint->channels[i];
      g_autofree char *text = ft_curves_describe_channel(self, i);

      if (!ft_curves_shows(self, i) || (channel.kind == FT_ROTATION) != (pass == 0))
        continue;
      cairo_move_to(cr, x, FT_LEGEND_HEIGHT / 2.0);
      cairo_rel_line_to(cr, 15, 0);
      stroke(channel, palette, cr);
      x = add_to_legend(x + 11, text, palette->text, cr, layout);
    }
  }
}
