#include "ft-graph.h"

#include "ft-curves-draw.h"

#include <glib/gi18n.h>

#define PADDING 6
#define LIMIT_HEIGHT 12
#define CONTACT_HEIGHT 6
#define GLITCH_WIDTH 3
#define POINTER_SIZE 7

typedef struct {
  const FtGraph *graph;
  cairo_t *cr;
  double height;
  double lowest, highest; /* Metres at the bottom and top. */
  FtRange passes;         /* The clearance that the verdict lets pass. */
} Plot;

static void
set_colour(cairo_t *cr, FtColour colour, double alpha)
{
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static double
x_of(const Plot *self, const FtAnalysis *analysis, double frame)
{
  return self->graph->width *
         ft_frame_span_get_fraction(&self->graph->span,
                                    ft_clip_frame_to_source(analysis->stage->clip, frame));
}

static gboolean
has_limit_on_top(const Plot *self)
{
  return self->highest >= -self->lowest;
}

static double
y_of(const Plot *self, double metres)
{
  double fraction = (self->highest - metres) / (self->highest - self->lowest);

  return PADDING + (has_limit_on_top(self) ? LIMIT_HEIGHT : 0) +
         (self->height - 2 * PADDING - LIMIT_HEIGHT) * fraction;
}

static void
widen_to(Plot *self, const FtAnalysis *analysis)
{
  for (int k = 0; k < analysis->n_frames; k++) {
    self->lowest = MIN(self->lowest, analysis->clearance[k]);
    self->highest = MAX(self->highest, analysis->clearance[k]);
  }
}

/* Where a pixel holds many frames, the one furthest from the floor stands for them all. */
static void
trace(const Plot *self, const FtAnalysis *analysis)
{
  double pixels_per_frame = fabs(x_of(self, analysis, 1) - x_of(self, analysis, 0));
  int stride = (int)CLAMP(1 / pixels_per_frame, 1, MAX(analysis->n_frames, 1));

  cairo_new_path(self->cr);
  for (int k = 0; k < analysis->n_frames; k += stride) {
    double furthest = 0;

    for (int i = k; i < MIN(k + stride, analysis->n_frames); i++)
      furthest = fabs(analysis->clearance[i]) > fabs(furthest) ? analysis->clearance[i] : furthest;
    cairo_line_to(self->cr, x_of(self, analysis, analysis->first_frame + k), y_of(self, furthest));
  }
  if (analysis->n_frames == 1)
    cairo_rel_line_to(self->cr, self->graph->width, 0);
}

/* From half a frame before `first` to half a frame after `last`, and never too thin to see. */
static void
add_bar(const Plot *self, int first, int last, double y, double height)
{
  const FtAnalysis *analysis = self->graph->verdict->analysis;
  double a = x_of(self, analysis, fmax(first - 0.5, analysis->first_frame));
  double b = x_of(self, analysis, fmin(last + 0.5, analysis->first_frame + analysis->n_frames - 1));

  cairo_rectangle(self->cr, fmin(a, b), y,
                  analysis->n_frames == 1 ? self->graph->width : fmax(fabs(b - a), 1), height);
}

/* A bar along the top marks floating, and one along the bottom sinking. */
static void
draw_faults(const Plot *self, FtFloorKind kind, FtColour colour)
{
  const GArray *stretches = self->graph->verdict->stretches;

  for (int is_bar = 0; is_bar < 2; is_bar++) {
    for (guint i = 0; i < stretches->len; i++) {
      const FtStretch *stretch = &g_array_index(stretches, FtStretch, i);

      if (stretch->kind == kind)
        add_bar(self, stretch->first, stretch->last,
                is_bar && kind == FT_SINKS ? self->height - 3 : 0, is_bar ? 3 : self->height);
    }
    set_colour(self->cr, colour, is_bar ? 1 : 0.13);
    cairo_fill(self->cr);
  }
}

/* A line with a pointer at its foot, clear of the playhead's knob. They keep their size however
 * brief the glitch is. */
static void
draw_glitches(const Plot *self)
{
  const FtVerdict *verdict = self->graph->verdict;

  for (int is_pointer = 0; is_pointer < 2; is_pointer++) {
    for (guint i = 0; i < verdict->glitches->len; i++) {
      FtRun run = g_array_index(verdict->glitches, FtRun, i);
      double a = x_of(self, verdict->analysis, run.first);
      double b = x_of(self, verdict->analysis, run.last);
      double half = (fabs(b - a) + GLITCH_WIDTH) / 2;
      double middle = CLAMP((a + b) / 2, GLITCH_WIDTH, self->graph->width - GLITCH_WIDTH);

      if (!is_pointer) {
        cairo_rectangle(self->cr, middle - half, 0, 2 * half, self->height);
        continue;
      }
      cairo_move_to(self->cr, middle, self->height - 1.5 * POINTER_SIZE);
      cairo_line_to(self->cr, middle + POINTER_SIZE, self->height);
      cairo_line_to(self->cr, middle - POINTER_SIZE, self->height);
      cairo_close_path(self->cr);
    }
    set_colour(self->cr, self->graph->palette->flawed, is_pointer ? 1 : 0.45);
    cairo_fill(self->cr);
  }
}

static void
draw_curves(const Plot *self)
{
  static const double dashes[] = {3, 3};
  const FtGraph *graph = self->graph;
  FtColour ink = graph->palette->text;
  double top = y_of(self, self->passes.high);

  cairo_rectangle(self->cr, 0, top, graph->width, y_of(self, self->passes.low) - top);
  set_colour(self->cr, ink, 0.13);
  cairo_fill(self->cr);
  cairo_rectangle(self->cr, 0, floor(y_of(self, 0)), graph->width, 1);
  set_colour(self->cr, ink, 0.4);
  cairo_fill(self->cr);

  cairo_set_line_join(self->cr, CAIRO_LINE_JOIN_ROUND);
  trace(self, graph->source);
  cairo_set_line_width(self->cr, 1);
  cairo_set_dash(self->cr, dashes, G_N_ELEMENTS(dashes), 0);
  set_colour(self->cr, ink, 0.75);
  cairo_stroke(self->cr);

  trace(self, graph->verdict->analysis);
  cairo_set_line_width(self->cr, 1.75);
  cairo_set_dash(self->cr, NULL, 0, 0);
  set_colour(self->cr, ink, 1.3);
  cairo_stroke(self->cr);
}

static void
draw_contacts(const Plot *self, FtSide side)
{
  const FtAnalysis *analysis = self->graph->verdict->analysis;
  double y = self->height + 5 + side * (CONTACT_HEIGHT + 5.0);

  cairo_rectangle(self->cr, 0, y, self->graph->width, CONTACT_HEIGHT);
  set_colour(self->cr, self->graph->palette->text, 0.08);
  cairo_fill(self->cr);
  for (int i = 0; i < analysis->n_footprints; i++) {
    if (analysis->footprints[i].side == side)
      add_bar(self, analysis->footprints[i].first, analysis->footprints[i].last, y, CONTACT_HEIGHT);
  }
  set_colour(self->cr, self->graph->palette->sides[side], 1);
  cairo_fill(self->cr);
}

/* The larger of the two limits, which gives the graph its scale. */
static void
draw_limit(const Plot *self, PangoLayout *layout)
{
  gboolean is_top = has_limit_on_top(self);
  g_autofree char *length = ft_format_length(is_top ? self->highest : -self->lowest);
  const FtAnalysis *analysis = self->graph->verdict->analysis;
  /* Inside the trim, where it is not veiled. */
  double start = fmin(x_of(self, analysis, analysis->first_frame),
                      x_of(self, analysis, analysis->first_frame + analysis->n_frames - 1));
  FtLabel label = {.x = CLAMP(start, 0, self->graph->width - 80) + 2,
                   .y = is_top ? 10 : self->height - 10,
                   .colour = self->graph->palette->text};

  g_snprintf(label.text, sizeof label.text, "%s%s",
             self->highest == -self->lowest ? "±"
             : is_top                       ? "+"
                                            : "−",
             length);

  cairo_rectangle_t box = ft_label_lay_out(&label, layout);

  ft_label_draw(&label, layout, &box, self->cr);
}

/* The tolerance is for a steady offset. A clip may pass with moments beyond it, and an uneven one
 * may fail within it, from where its stretches begin. */
static FtRange
find_passing_range(const FtVerdict *verdict)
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

void
ft_graph_draw(const FtGraph *self, cairo_t *cr, PangoLayout *layout)
{
  const FtVerdict *verdict = self->verdict;
  double least =
      fmax(1.6 * verdict->tolerance, 2.5 * ft_stage_get_tolerance(verdict->analysis->stage));
  Plot plot = {self,   cr,    self->height - FT_GRAPH_CONTACTS_HEIGHT,
               -least, least, find_passing_range(verdict)};

  draw_contacts(&plot, FT_LEFT);
  draw_contacts(&plot, FT_RIGHT);
  if (self->curves != NULL) {
    draw_glitches(&plot);
    ft_curves_draw(self->curves, self, cr);
    return;
  }
  widen_to(&plot, self->source);
  widen_to(&plot, self->verdict->analysis);
  draw_faults(&plot, FT_FLOATS, self->palette->floating);
  draw_faults(&plot, FT_SINKS, self->palette->sinking);
  draw_glitches(&plot);
  draw_curves(&plot);
  draw_limit(&plot, layout);
}
