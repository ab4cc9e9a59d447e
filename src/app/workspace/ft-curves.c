#include "ft-curves.h"

#include <glib/gi18n.h>

#define PADDING 5

typedef struct {
  double low, high;
} Range;

struct FtCurves {
  FtClip *clip;
  const FtJoint *joint;
  int n_frames;
  float *values; /* Channel after channel. */
  Range ranges[FT_MAX_JOINT_CHANNELS];
};

FtCurves *
ft_curves_new(FtClip *clip, int joint, GCancellable *cancellable)
{
  const FtJoint *joints = ft_clip_get_info(clip)->skeleton->joints;
  g_autofree double *row = ft_clip_new_row(clip);
  FtCurves *self = g_new0(FtCurves, 1);
  int n = ft_clip_get_n_motion_frames(clip);
  const double *values = row;

  *self = (FtCurves){ft_clip_ref(clip), &joints[joint], n,
                     g_new0(float, (gsize)n *joints[joint].n_channels + 1)};
  for (int j = 0; j < joint; j++)
    values += joints[j].n_channels;
  for (int k = 0; k < n && !g_cancellable_is_cancelled(cancellable); k++) {
    ft_clip_read_row(clip, ft_clip_get_first_motion_frame(clip) + k, row);
    for (int i = 0; i < self->joint->n_channels; i++) {
      Range so_far = k > 0 ? self->ranges[i] : (Range){INFINITY, -INFINITY};

      self->values[(gsize)i * n + k] = (float)values[i];
      self->ranges[i] = (Range){fmin(so_far.low, values[i]), fmax(so_far.high, values[i])};
    }
  }
  if (g_cancellable_is_cancelled(cancellable))
    g_clear_pointer(&self, ft_curves_free);
  return self;
}

void
ft_curves_free(FtCurves *self)
{
  ft_clip_unref(self->clip);
  g_free(self->values);
  g_free(self);
}

/* Rotations always; other channels only if they move. */
static gboolean
is_shown(const FtCurves *self, int i)
{
  return self->joint->channels[i].kind == FT_ROTATION || self->ranges[i].high > self->ranges[i].low;
}

static char *
describe_channel(const FtCurves *self, int i)
{
  FtChannel channel = self->joint->channels[i];
  char axis = "XYZ"[channel.axis];

  if (channel.kind == FT_ROTATION)
    return g_strdup_printf(_("%c %.0f° to %.0f°"), axis, round(self->ranges[i].low) + 0.0,
                           round(self->ranges[i].high) + 0.0);
  return g_strdup_printf(channel.kind == FT_POSITION ? _("%c position") : _("%c scale"), axis);
}

char *
ft_curves_describe(const FtCurves *self)
{
  GString *text = g_string_new(self->joint->label);

  for (int i = 0; i < self->joint->n_channels; i++) {
    g_autofree char *channel = describe_channel(self, i);

    if (is_shown(self, i))
      g_string_append_printf(text, ", %s", channel);
  }
  return g_string_free(text, FALSE);
}

/* Rotations share one scale, so that they can be compared; each is centred in it. */
static Range
get_plotted_range(const FtCurves *self, int i)
{
  FtChannelKind kind = self->joint->channels[i].kind;
  double middle = (self->ranges[i].low + self->ranges[i].high) / 2;
  double span = kind == FT_ROTATION ? 2 : self->ranges[i].high - self->ranges[i].low;

  for (int other = 0; other < self->joint->n_channels && kind == FT_ROTATION; other++) {
    if (self->joint->channels[other].kind == kind)
      span = fmax(span, self->ranges[other].high - self->ranges[other].low);
  }
  return (Range){middle - span / 2, middle + span / 2};
}

/* Where a pixel holds many frames, their lowest and highest stand for them all. */
static void
trace(const FtCurves *self, int i, const FtGraph *graph, cairo_t *cr)
{
  const float *values = self->values + (gsize)i * self->n_frames;
  double bottom = graph->height - FT_GRAPH_CONTACTS_HEIGHT - PADDING;
  Range range = get_plotted_range(self, i);
  double scale = (bottom - PADDING) / (range.high - range.low);
  int stride = 1 + self->n_frames / (2 * graph->width);

  for (int k = 0; k < self->n_frames; k += stride) {
    double frame =
        ft_clip_frame_to_source(self->clip, ft_clip_get_first_motion_frame(self->clip) + k);
    double x = graph->width * ft_frame_span_get_fraction(&graph->span, frame);
    Range here = {values[k], values[k]};

    for (int next = k + 1; next < MIN(k + stride, self->n_frames); next++)
      here = (Range){MIN(here.low, values[next]), MAX(here.high, values[next])};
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
    if (is_shown(self, i)) {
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
      g_autofree char *text = describe_channel(self, i);

      if (!is_shown(self, i) || (channel.kind == FT_ROTATION) != (pass == 0))
        continue;
      cairo_move_to(cr, x, FT_LEGEND_HEIGHT / 2.0);
      cairo_rel_line_to(cr, 15, 0);
      stroke(channel, palette, cr);
      x = add_to_legend(x + 11, text, palette->text, cr, layout);
    }
  }
}
