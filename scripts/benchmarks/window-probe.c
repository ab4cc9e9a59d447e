/* Times the real editor from inside, for bench_window.py, and prints seconds.
 *
 * Usage: window-probe draw|draw-couple|draw-nothing|slide|slide-grounded|zoom|zoom-alone|rest FILE
 */
#include "ft-application.h"
#include "ft-window-private.h"

#include <epoxy/gl.h>
#include <time.h>

#define N_SAMPLES 90

typedef struct {
  FtWindow *window;
  int n_paints, n_evaluations;
  gint64 paint_began, paint_ended;
} Probe;

static void
before_paint_cb(Probe *self)
{
  self->paint_began = g_get_monotonic_time();
}

static void
after_paint_cb(Probe *self)
{
  self->paint_ended = g_get_monotonic_time();
  self->n_paints++;
}

static void
count_cb(gpointer count)
{
  ++*(int *)count;
}

static void
wait_for_next(const int *count)
{
  for (int before = *count; *count == before;)
    g_main_context_iteration(NULL, TRUE);
}

static void
rest(guint milliseconds)
{
  int n_timeouts = 0;

  g_timeout_add_once(milliseconds, count_cb, &n_timeouts);
  wait_for_next(&n_timeouts);
}

static gboolean
draw_nothing_cb(void)
{
  glClear(GL_COLOR_BUFFER_BIT);
  return GDK_EVENT_STOP;
}

/* The whole window's frame while the clip plays, without the wait for the display. */
static double
time_drawing(Probe *self)
{
  gint64 total = 0;

  g_object_set(self->window->viewport, "show-ghost", FALSE, NULL);
  ft_playback_set_playing(self->window->workspace->playback, TRUE);
  rest(1000);
  for (int i = 0; i < N_SAMPLES; i++) {
    wait_for_next(&self->n_paints);
    total += self->paint_ended - self->paint_began;
  }
  return (double)total / N_SAMPLES / G_USEC_PER_SEC;
}

/* Drags scale, frame rate and trim in turn. Each step lasts until its result has been drawn. */
static double
time_sliding(Probe *self)
{
  FtDocument *document = self->window->document;
  gint64 began = g_get_monotonic_time();

  for (int i = 0; i < N_SAMPLES; i++) {
    int slider = 3 * i / N_SAMPLES;

    if (slider == 0)
      ft_document_set(document, "scale", g_variant_new_double(0.99 - 0.01 * i), TRUE);
    else if (slider == 1)
      ft_document_set(document, "fps", g_variant_new_double(120 - i), TRUE);
    else
      ft_document_move_trim(document, FALSE, i, TRUE);
    wait_for_next(&self->n_evaluations);
    wait_for_next(&self->n_paints);
  }
  return (double)(self->paint_ended - began) / N_SAMPLES / G_USEC_PER_SEC;
}

/* Through six zooms from the whole clip inwards, each of which draws the timeline afresh. Either
 * the window's frame, or only the timeline's part of it before GTK puts that on the screen. */
static double
time_zooming(Probe *self, gboolean is_alone)
{
  GtkWidget *timeline = gtk_widget_get_last_child(GTK_WIDGET(
      gtk_widget_get_template_child(GTK_WIDGET(self->window), FT_TYPE_WINDOW, "transport")));
  gint64 total = 0;

  for (int i = 0; i < N_SAMPLES; i++) {
    g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
    gint64 began = g_get_monotonic_time();

    gtk_widget_activate_action(timeline, "win.zoom-time", "i", i % 6 == 0 ? -6 : 1);
    if (is_alone)
      GTK_WIDGET_GET_CLASS(timeline)->snapshot(timeline, snapshot);
    total += g_get_monotonic_time() - began;
    wait_for_next(&self->n_paints);
    total += is_alone ? 0 : self->paint_ended - self->paint_began;
  }
  return (double)total / N_SAMPLES / G_USEC_PER_SEC;
}

static void
keep_on_floor(Probe *self)
{
  FtDocument *document = self->window->document;

  ft_document_set(document, "ground", g_variant_new_boolean(TRUE), FALSE);
  ft_document_set(document, "lock-feet", g_variant_new_boolean(TRUE), FALSE);
  while (ft_document_is_pending(document))
    g_main_context_iteration(NULL, TRUE);
  rest(2000);
}

static void
add_partner(Probe *self, const char *path)
{
  ft_document_set(self->window->document, "partner", g_variant_new_string(path), FALSE);
  wait_for_next(&self->n_evaluations);
  g_assert(ft_document_get_evaluation(self->window->document)->partner != NULL);
  rest(2000);
}

/* CPU time in each second, of all threads. */
static double
time_resting(void)
{
  clock_t began = clock();

  rest(5000);
  return (double)(clock() - began) / CLOCKS_PER_SEC / 5;
}

static void
open_window(Probe *self, GtkApplication *application, const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);

  self->window = ft_window_new(application);
  ft_window_open(self->window, file, NULL);
  gtk_window_present(GTK_WINDOW(self->window));
  while (ft_document_get_verdict(self->window->document) == NULL)
    g_main_context_iteration(NULL, TRUE);
  /* Until the camera has come to rest and the scroll bars have faded. */
  rest(4000);

  GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(self->window));

  g_signal_connect_swapped(frames, "before-paint", G_CALLBACK(before_paint_cb), self);
  g_signal_connect_swapped(frames, "after-paint", G_CALLBACK(after_paint_cb), self);
  g_signal_connect_swapped(self->window->document, "evaluated", G_CALLBACK(count_cb),
                           &self->n_evaluations);
}

int
main(int argc, char **argv)
{
  static Probe probe;
  FtApplication *application = ft_application_new();

  if (argc != 3 || !g_application_register(G_APPLICATION(application), NULL, NULL))
    return 2;
  open_window(&probe, GTK_APPLICATION(application), argv[2]);
  if (g_str_equal(argv[1], "draw-nothing"))
    g_signal_connect(probe.window->viewport, "render", G_CALLBACK(draw_nothing_cb), NULL);
  if (g_str_equal(argv[1], "draw-couple"))
    add_partner(&probe, argv[2]);
  if (g_str_equal(argv[1], "slide-grounded"))
    keep_on_floor(&probe);

  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double seconds = g_str_has_prefix(argv[1], "slide") ? time_sliding(&probe)
                   : g_str_has_prefix(argv[1], "zoom")
                       ? time_zooming(&probe, g_str_equal(argv[1], "zoom-alone"))
                   : g_str_equal(argv[1], "rest") ? time_resting()
                                                  : time_drawing(&probe);

  g_print("%s\n", g_ascii_dtostr(digits, sizeof digits, seconds));
  return 0;
}
