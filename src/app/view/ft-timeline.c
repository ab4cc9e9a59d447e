/* The timeline's geometry and pointer. */
#include "ft-curves-draw.h"
#include "ft-style.h"
#include "ft-timeline-private.h"

G_DEFINE_FINAL_TYPE(FtTimeline, ft_timeline, GTK_TYPE_WIDGET)

int
ft_timeline_get_graph_width(FtTimeline *self)
{
  return MAX(gtk_widget_get_width(GTK_WIDGET(self)) - 2 * (int)GUTTER, 1);
}

double
ft_timeline_get_joined(FtTimeline *self)
{
  return ft_document_get_evaluation(self->document)->result->joined;
}

FtFrameSpan
ft_timeline_get_span(FtTimeline *self)
{
  const FtClip *source = ft_document_get_evaluation(self->document)->result->source;
  int first = ft_clip_get_first_motion_frame(source);

  return (FtFrameSpan){
      first, MAX(ft_clip_get_info(source)->n_frames - 1 + ft_timeline_get_joined(self), first + 1)};
}

float
ft_timeline_x_of(FtTimeline *self, double source_frame)
{
  FtFrameSpan span = ft_timeline_get_span(self);
  double fraction = ft_frame_span_get_fraction(&span, source_frame);

  return GUTTER + roundf((float)(CLAMP(fraction, 0, 1) * ft_timeline_get_graph_width(self)));
}

static double
frame_at(FtTimeline *self, double x)
{
  FtFrameSpan span = ft_timeline_get_span(self);

  return span.first +
         CLAMP((x - GUTTER) / ft_timeline_get_graph_width(self), 0, 1) * (span.last - span.first);
}

void
ft_timeline_find_handles(FtTimeline *self, float edges[2])
{
  const FtClip *source = ft_document_get_evaluation(self->document)->result->source;
  int first = 0, last = 0;

  ft_document_get_trim(self->document, &first, &last);
  edges[GRIP_START] = ft_timeline_x_of(self, first);
  edges[GRIP_END] =
      ft_timeline_x_of(self, ft_clip_get_n_motion_frames(source) > 1 ? last : first + 1);
}

static Grip
find_grip(FtTimeline *self, double x)
{
  float edges[2];

  ft_timeline_find_handles(self, edges);
  if (x >= edges[GRIP_START] - HANDLE_WIDTH - 4 && x <= edges[GRIP_START])
    return GRIP_START;
  if (x >= edges[GRIP_END] && x <= edges[GRIP_END] + HANDLE_WIDTH + 4)
    return GRIP_END;
  return GRIP_PLAYHEAD;
}

static void
drag_update_cb(FtTimeline *self, double dx)
{
  double frame = frame_at(self, self->grip_x + dx);

  if (self->grip != GRIP_PLAYHEAD) {
    ft_document_move_trim(self->document, self->grip == GRIP_END, frame, self->has_moved);
    self->has_moved = TRUE;
  }
  ft_playback_seek_source(self->playback, self->grip != GRIP_PLAYHEAD ? round(frame) : frame);
}

static void
drag_begin_cb(FtTimeline *self, double x)
{
  float edges[2];

  ft_timeline_find_handles(self, edges);
  self->grip = find_grip(self, x);
  self->grip_x = self->grip == GRIP_PLAYHEAD ? x : edges[self->grip];
  self->has_moved = FALSE;
  self->was_playing = ft_playback_get_playing(self->playback);
  /* Out of any field, so that the keys play and step again. */
  gtk_widget_grab_focus(GTK_WIDGET(self));
  ft_playback_set_playing(self->playback, FALSE);
  if (self->grip == GRIP_PLAYHEAD)
    drag_update_cb(self, 0);
}

static void
drag_end_cb(FtTimeline *self)
{
  ft_playback_set_playing(self->playback, self->was_playing);
}

static void
motion_cb(FtTimeline *self, double x)
{
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                  find_grip(self, x) == GRIP_PLAYHEAD ? NULL : "col-resize");
}

static void
forget_graph(FtTimeline *self)
{
  g_clear_object(&self->graph);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
plotted_cb(FtTimeline *self)
{
  const FtCurves *curves = ft_selection_get_curves(self->selection);
  g_autofree char *description = curves != NULL ? ft_curves_describe(curves) : g_strdup("");

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  forget_graph(self);
}

int
ft_timeline_get_graph_height(FtTimeline *self)
{
  return gtk_widget_get_height(GTK_WIDGET(self)) -
         (ft_selection_get_curves(self->selection) != NULL ? FT_LEGEND_HEIGHT : 0);
}

static void
ft_timeline_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  FtTimeline *self = FT_TIMELINE(widget);
  int scale = gtk_widget_get_scale_factor(widget);

  if (self->graph != NULL &&
      (gdk_texture_get_width(self->graph) != ft_timeline_get_graph_width(self) * scale ||
       gdk_texture_get_height(self->graph) != ft_timeline_get_graph_height(self) * scale))
    forget_graph(self);
}

void
ft_timeline_attach(FtTimeline *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;

  self->document = g_object_ref(document);
  self->playback = g_object_ref(workspace->playback);
  self->selection = g_object_ref(workspace->selection);
  g_signal_connect_object(workspace->selection, "plotted", G_CALLBACK(plotted_cb), self,
                          G_CONNECT_SWAPPED);
  ft_follow_document(document, G_CALLBACK(forget_graph), self, "judged", NULL);
  ft_follow_document(document, G_CALLBACK(gtk_widget_queue_draw), self, "edited", NULL);
  g_signal_connect_object(workspace->playback, "moved", G_CALLBACK(gtk_widget_queue_draw), self,
                          G_CONNECT_SWAPPED);
}

static void
ft_timeline_finalize(GObject *object)
{
  FtTimeline *self = FT_TIMELINE(object);

  g_clear_object(&self->document);
  g_clear_object(&self->playback);
  g_clear_object(&self->selection);
  g_clear_object(&self->graph);
  G_OBJECT_CLASS(ft_timeline_parent_class)->finalize(object);
}

static void
ft_timeline_class_init(FtTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ft_timeline_finalize;
  widget_class->snapshot = ft_timeline_snapshot;
  widget_class->size_allocate = ft_timeline_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "timeline");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
ft_timeline_init(FtTimeline *self)
{
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *motion = gtk_event_controller_motion_new();

  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end_cb), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  ft_style_follow(G_CALLBACK(forget_graph), self);
}
