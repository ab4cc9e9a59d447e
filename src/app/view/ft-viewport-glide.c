/* Keeping the figures in the picture, without a jump when an edit changes the room that they need.
 */
#include "ft-viewport-private.h"

#include <adwaita.h>

#define GLIDE_MICROSECONDS (450 * G_TIME_SPAN_MILLISECOND)

static graphene_point_t
measure_cover(FtViewport *self)
{
  graphene_rect_t box = GRAPHENE_RECT_INIT(0, 0, 0, 0);
  graphene_point_t corner = GRAPHENE_POINT_INIT(0, 0);

  if (self->cover != NULL && gtk_widget_compute_bounds(self->cover, GTK_WIDGET(self), &box))
    graphene_rect_get_bottom_right(&box, &corner);
  return corner;
}

/* Goes a share `t` of the way to the room that is needed now. */
static void
approach(FtViewport *self, double t)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);
  graphene_point_t covered = measure_cover(self);
  FtFraming figure = ft_framing_include(&evaluation->framing, evaluation->stage,
                                        ft_playback_get_frame(self->playback));
  FtFraming ghost = ft_framing_include(&evaluation->source_framing, evaluation->source_stage,
                                       ft_playback_get_source_frame(self->playback));

  self->framing = t < 1 ? ft_framing_mix(&self->framing, &figure, t) : figure;
  self->ghost_framing = t < 1 ? ft_framing_mix(&self->ghost_framing, &ghost, t) : ghost;
  graphene_point_interpolate(&self->covered, &covered, t, &self->covered);
}

static gboolean
glide_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FtViewport *self = FT_VIEWPORT(widget);
  gint64 now = g_get_monotonic_time();
  double t = now < self->glide_end
                 ? 1 - exp(-6.0 * (double)(now - self->glide_time) / GLIDE_MICROSECONDS)
                 : 1;

  approach(self, t);
  self->glide_time = now;
  ft_viewport_redraw(self);
  if (now < self->glide_end)
    return G_SOURCE_CONTINUE;
  self->glide_id = 0;
  return G_SOURCE_REMOVE;
}

void
ft_viewport_reframe(FtViewport *self)
{
  if (!self->is_framed || !adw_get_enable_animations(GTK_WIDGET(self))) {
    approach(self, 1);
    self->is_framed = TRUE;
  } else if (self->glide_id == 0) {
    self->glide_time = g_get_monotonic_time();
    self->glide_id = gtk_widget_add_tick_callback(GTK_WIDGET(self), glide_cb, NULL, NULL);
  }
  self->glide_end = g_get_monotonic_time() + GLIDE_MICROSECONDS;
}

void
ft_viewport_keep_clear_of(FtViewport *self, GtkWidget *cover)
{
  self->cover = cover;
}

void
ft_viewport_keep_up(FtViewport *self)
{
  if (self->glide_id == 0 && !self->grab.is_held)
    approach(self, 1);
}
