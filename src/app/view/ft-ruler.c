#include "ft-ruler.h"

#include "ft-label.h"

#include <glib/gi18n.h>

/* In pixels, between labels and between ticks. */
#define LABEL_ROOM 104
#define TICK_ROOM 7

/* In frames. */
typedef struct {
  double labels, ticks;
} Spacing;

/* Whole frames close up, and otherwise round times. */
static Spacing
choose_spacing(double frames_per_pixel, double rate)
{
  static const int frames[][2] = {{1, 1},  {2, 1},  {5, 1},  {10, 1},
                                  {15, 5}, {20, 5}, {30, 5}, {60, 10}};
  static const double seconds[][2] = {{1, 0.2},  {2, 0.5},   {5, 1},      {10, 2},
                                      {15, 5},   {30, 5},    {60, 10},    {120, 30},
                                      {300, 60}, {600, 120}, {1200, 300}, {1800, 300}};
  double least = LABEL_ROOM * frames_per_pixel;

  for (size_t i = 0; i < G_N_ELEMENTS(frames) && frames[i][0] < rate; i++) {
    if (frames[i][0] >= least)
      return (Spacing){frames[i][0], 1 >= TICK_ROOM * frames_per_pixel ? 1 : frames[i][1]};
  }
  for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
    if (seconds[i][0] * rate >= fmax(least, 1))
      return (Spacing){seconds[i][0] * rate, seconds[i][1] * rate};
  }

  double hours = ceil(fmax(least, 1) / rate / 3600);

  return (Spacing){hours * 3600 * rate, hours * 900 * rate};
}

static char *
print_time(double seconds, gboolean is_whole)
{
  if (seconds >= 60 && is_whole)
    return g_strdup_printf("%.0f:%02.0f", floor(round(seconds) / 60), fmod(round(seconds), 60));
  return g_strdup_printf(is_whole ? _("%.0f s") : _("%.2f s"), seconds);
}

/* Returns where it ends. It is left out if that is past the edge. */
static double
add_text(const FtPlot *plot, double x, double y, const char *text, double alpha)
{
  FtLabel label = {.x = x, .y = y, .colour = ft_colour_fade(plot->palette->text, alpha)};

  g_strlcpy(label.text, text, sizeof label.text);

  cairo_rectangle_t box = ft_label_lay_out(&label, plot->layout);

  if (box.x + box.width - 8 <= plot->width)
    ft_label_draw(&label, plot->layout, &box, plot->cr);
  cairo_new_path(plot->cr);
  return box.x + box.width;
}

void
ft_ruler_draw(const FtPlot *plot, const FtClip *source, double height)
{
  double rate = ft_clip_get_rate(source);
  Spacing spacing = choose_spacing((plot->span.last - plot->span.first) / plot->width, rate);
  gboolean counts_seconds = spacing.labels >= rate;
  int start = ft_clip_get_first_motion_frame(source);

  for (gint64 i = (gint64)ceil((plot->span.first - start) / spacing.ticks);
       start + (double)i * spacing.ticks <= plot->span.last; i++)
    cairo_rectangle(plot->cr, floor(ft_plot_get_x(plot, start + (double)i * spacing.ticks)),
                    height - 3, 1, 3);
  ft_plot_fill(plot, plot->palette->text, 0.45);
  for (gint64 i = (gint64)floor((plot->span.first - start) / spacing.labels);
       start + (double)i * spacing.labels <= plot->span.last; i++) {
    double frame = start + (double)i * spacing.labels, x = floor(ft_plot_get_x(plot, frame));
    g_autofree char *time = print_time((frame - start) / rate, counts_seconds);
    g_autofree char *number = g_strdup_printf("%.0f", frame);

    if (frame < start || x < 0)
      continue;
    cairo_rectangle(plot->cr, x, 2, 1, height - 2);
    ft_plot_fill(plot, plot->palette->text, 0.55);
    add_text(plot, add_text(plot, x - 3, height / 2 - 2, time, 1.2) - 11, height / 2 - 2, number,
             0.85);
  }
}
