#include "ft-graph.h"

#include "ft-label.h"

#define PADDING 5
#define LIMIT_HEIGHT 12
#define GLITCH_WIDTH 3
#define POINTER_SIZE 7

/* From metres to pixels. */
typedef struct {
  FtRange range;
  gboolean has_limit_on_top;
  double zero, rise;
} Scale;

static Scale
choose_scale(const FtGraph *self)
{
  const FtVerdict *verdict = self->verdict;
  double least =
      fmax(1.6 * verdict->tolerance, 2.5 * ft_stage_get_tolerance(verdict->analysis->stage));
  FtRange own = ft_envelope_get(self->result->envelope, 0, G_MAXINT);
  FtRange source = ft_envelope_get(self->source->envelope, 0, G_MAXINT);
  Scale scale = {
      {fmin(fmin(own.low, source.low), -least), fmax(fmax(own.high, source.high), least)}};

  scale.has_limit_on_top = scale.range.high >= -scale.range.low;
  scale.rise = -(self->height - 2 * PADDING - LIMIT_HEIGHT) / (scale.range.high - scale.range.low);
  scale.zero =
      PADDING + (scale.has_limit_on_top ? LIMIT_HEIGHT : 0) - scale.range.high * scale.rise;
  return scale;
}

/* A bar along the top marks floating, and one along the bottom sinking. */
static void
draw_faults(const FtGraph *self, const FtPlot *plot, FtFloorKind kind, FtColour colour)
{
  const GArray *stretches = self->verdict->stretches;
  g_auto(FtPlotBars) bars = ft_plot_bars_start(plot, self->verdict->analysis);

  for (guint i = 0; i < stretches->len; i++) {
    const FtStretch *stretch = &g_array_index(stretches, FtStretch, i);

    if (stretch->kind == kind)
      ft_plot_bars_mark(&bars, (FtRun){stretch->first, stretch->last});
  }
  ft_plot_bars_add(&bars, 0, self->height);
  ft_plot_fill(plot, colour, 0.13);
  ft_plot_bars_add(&bars, kind == FT_SINKS ? self->height - 3 : 0, 3);
  ft_plot_fill(plot, colour, 1);
}

/* A line with a pointer at its foot, clear of the playhead's knob. They keep their size however
 * brief the glitch is. */
void
ft_graph_draw_glitches(const FtGraph *self, const FtPlot *plot)
{
  g_auto(FtPlotBars) bars = ft_plot_bars_start(plot, self->verdict->analysis);

  for (guint i = 0; i < self->verdict->glitches->len; i++)
    ft_plot_bars_mark(&bars, g_array_index(self->verdict->glitches, FtRun, i));
  ft_runs_bridge(bars.columns, plot->width, GLITCH_WIDTH + 1);
  for (FtRun run = FT_RUN_START; ft_run_next(&run, bars.columns, plot->width);) {
    double half = fmax(run.last - run.first + 1, GLITCH_WIDTH) / 2;
    double middle =
        CLAMP((run.first + run.last + 1) / 2.0, GLITCH_WIDTH, plot->width - GLITCH_WIDTH);

    cairo_rectangle(plot->cr, round(middle - half), 0, 2 * half, self->height);
    ft_plot_fill(plot, plot->palette->flawed, 0.45);
    cairo_move_to(plot->cr, middle, self->height - 1.5 * POINTER_SIZE);
    cairo_line_to(plot->cr, middle + POINTER_SIZE, self->height);
    cairo_line_to(plot->cr, middle - POINTER_SIZE, self->height);
    ft_plot_fill(plot, plot->palette->flawed, 1);
  }
}

void
ft_graph_draw_contacts(const FtGraph *self, const FtPlot *plot, FtSide side, double y,
                       double height)
{
  const FtAnalysis *analysis = self->verdict->analysis;
  g_auto(FtPlotBars) bars = ft_plot_bars_start(plot, analysis);

  cairo_rectangle(plot->cr, 0, y, plot->width, height);
  ft_plot_fill(plot, plot->palette->text, 0.08);
  for (const FtFootprint *print = analysis->footprints;
       print < analysis->footprints + analysis->n_footprints; print++) {
    if (print->side == side)
      ft_plot_bars_mark(&bars, (FtRun){print->first, print->last});
  }
  ft_plot_bars_add(&bars, y, height);
  ft_plot_fill(plot, plot->palette->sides[side], 1);
}

/* The tolerance is for a steady offset. A clip may pass with moments beyond it, and an uneven one
 * may fail within it, from where its stretches begin. */
FtRange
ft_graph_find_passing_range(const FtVerdict *verdict)
{
  const FtAnalysis *analysis = verdict->analysis;
  double limit = verdict->tolerance;

  if (verdict->is_strict)
    return (FtRange){-limit, limit};
  if (!ft_verdict_has_fault(verdict))
    return (FtRange){-fmax(limit, verdict->worst_sink), fmax(limit, verdict->worst_float)};
  for (guint i = 0; i < verdict->stretches->len; i++) {
    const FtStretch *stretch = &g_array_index(verdict->stretches, FtStretch, i);
    const double *curve = stretch->kind == FT_FLOATS ? analysis->footing : analysis->clearance;

    limit = fmin(limit, fmin(fabs(curve[stretch->first - analysis->first_frame]),
                             fabs(curve[stretch->last - analysis->first_frame])));
  }
  return (FtRange){-limit, limit};
}

static void
draw_curves(const FtGraph *self, const FtPlot *plot, const Scale *scale)
{
  FtColour ink = plot->palette->text;
  FtRange passes = self->passes;

  cairo_rectangle(plot->cr, 0, scale->zero + passes.high * scale->rise, plot->width,
                  (passes.low - passes.high) * scale->rise);
  ft_plot_fill(plot, ink, 0.13);
  cairo_rectangle(plot->cr, 0, floor(scale->zero), plot->width, 1);
  ft_plot_fill(plot, ink, 0.4);
  for (int is_source = TRUE; is_source >= FALSE; is_source--) {
    const FtClearance *clearance = is_source ? self->source : self->result;

    ft_plot_draw_curve(plot,
                       (FtPlotCurve){clearance->envelope, clearance->stage->clip,
                                     clearance->stage->first_frame, scale->zero, scale->rise,
                                     is_source ? 1.25 : 2, is_source},
                       self->height, ft_colour_fade(ink, is_source ? 0.7 : 1.2));
  }
}

/* The larger of the two limits, which gives the graph its scale. */
static void
draw_limit(const FtGraph *self, const FtPlot *plot, const Scale *scale)
{
  gboolean is_top = scale->has_limit_on_top;
  g_autofree char *length = ft_format_length(is_top ? scale->range.high : -scale->range.low);
  const FtStage *stage = self->result->stage;
  /* Inside the trim, where it is not veiled. */
  double start = ft_plot_get_x(
      plot, fmin(ft_clip_frame_to_source(stage->clip, stage->first_frame),
                 ft_clip_frame_to_source(stage->clip, stage->first_frame + stage->n_frames - 1)));
  FtLabel label = {.x = CLAMP(start, 0, plot->width - 80) + 2,
                   .y = is_top ? 10 : self->height - 10,
                   .colour = plot->palette->text};

  g_snprintf(label.text, sizeof label.text, "%s%s",
             scale->range.high == -scale->range.low ? "±"
             : is_top                               ? "+"
                                                    : "−",
             length);

  cairo_rectangle_t box = ft_label_lay_out(&label, plot->layout);

  ft_label_draw(&label, plot->layout, &box, plot->cr);
  cairo_new_path(plot->cr);
}

void
ft_graph_draw(const FtGraph *self, const FtPlot *plot)
{
  Scale scale = choose_scale(self);

  draw_faults(self, plot, FT_FLOATS, plot->palette->floating);
  draw_faults(self, plot, FT_SINKS, plot->palette->sinking);
  ft_graph_draw_glitches(self, plot);
  draw_curves(self, plot, &scale);
  draw_limit(self, plot, &scale);
}
