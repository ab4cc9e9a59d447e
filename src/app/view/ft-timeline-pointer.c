/* The timeline under mouse, touchpad and touch. */
#include "ft-document-cuts.h"
#include "ft-timeline-private.h"

#include <glib/gi18n.h>

#define ZOOM_PER_NOTCH 1.3
/* In pixels. */
#define PAN_PER_NOTCH 60
#define TOUCHPAD_NOTCH 20
#define SHAKE 3

static int
get_frame(FtTimeline *self, double x)
{
  FtRun extent = ft_items_get_extent(self->document);

  return (int)CLAMP(round(ft_timeline_frame_at(self, x)), extent.first, extent.last);
}

static FtRun
find_new_frames(FtTimeline *self, double dx)
{
  const Drag *drag = &self->drag;
  FtRun frames = drag->grip.item.frames, extent = ft_items_get_extent(self->document);
  int from = (int)CLAMP(round(drag->frame), extent.first, extent.last),
      to = get_frame(self, drag->x + dx);
  int shift = (int)round(ft_timeline_frame_at(self, drag->x + dx) - drag->frame);

  frames.last = MIN(frames.last, extent.last);
  if (drag->grip.kind == GRIP_NEW_ITEM)
    return (FtRun){MIN(from, to), MAX(from, to)};
  if (drag->grip.kind == GRIP_ITEM_START)
    return (FtRun){CLAMP(frames.first + shift, extent.first, frames.last), frames.last};
  if (drag->grip.kind == GRIP_ITEM_END)
    return (FtRun){frames.first, CLAMP(frames.last + shift, frames.first, extent.last)};
  shift = CLAMP(shift, extent.first - frames.first, extent.last - frames.last);
  return (FtRun){frames.first + shift, frames.last + shift};
}

static void
drag_item(FtTimeline *self, double dx)
{
  Drag *drag = &self->drag;
  FtItem item = {drag->grip.item.kind, find_new_frames(self, dx)};

  if (drag->grip.kind == GRIP_NEW_ITEM && ft_item_is_contact(item))
    ft_item_add_contact(item, self->document, drag->base, drag->has_edited);
  else if (item.kind != FT_ITEM_RANGE)
    ft_item_move(drag->grip.item, item.frames, self->document, drag->base, drag->has_edited);
  drag->has_edited = TRUE;
  ft_selection_set_item(self->selection, item);
  ft_playback_seek_source(
      self->playback, CLAMP(get_frame(self, drag->x + dx), item.frames.first, item.frames.last));
}

static void
drag_trim(FtTimeline *self, double dx)
{
  Drag *drag = &self->drag;
  gboolean is_end = drag->grip.kind == GRIP_TRIM_END;
  double shift = round(ft_timeline_frame_at(self, drag->x + dx) - drag->frame);
  double frame = is_end ? fmax(drag->trim.last + shift, drag->trim.first)
                        : fmin(drag->trim.first + shift, drag->trim.last);

  ft_document_move_trim(self->document, is_end, frame, drag->has_edited);
  drag->has_edited = TRUE;
  ft_playback_seek_source(self->playback, frame);
}

/* The bar under the lanes stands for the whole clip; the middle button takes the lanes themselves.
 */
static void
drag_view(FtTimeline *self, double dx, gboolean is_on_bar)
{
  FtFrameSpan span = self->drag.span, scale = is_on_bar ? ft_timeline_get_whole_span(self) : span;
  double shift =
      (is_on_bar ? dx : -dx) * (scale.last - scale.first) / ft_timeline_get_graph_width(self);

  ft_timeline_set_span(self, (FtFrameSpan){span.first + shift, span.last + shift});
}

static void
drag_update_cb(FtTimeline *self, double dx, double dy, GtkGestureSingle *gesture)
{
  Drag *drag = &self->drag;
  GripKind kind = drag->grip.kind;
  double x = drag->x + dx, right = GUTTER + (float)ft_timeline_get_graph_width(self);

  drag->has_moved |= fabs(dx) >= SHAKE;
  if (drag->base == NULL || kind == GRIP_CUT || (!drag->has_moved && kind != GRIP_PLAYHEAD))
    return;
  if (kind == GRIP_VIEW) {
    drag_view(self, dx, gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_MIDDLE);
    return;
  }
  /* Past an edge, the view is pushed along. */
  if (self->is_zoomed && drag->has_moved && (x < GUTTER || x > right))
    ft_timeline_pan(self, (x - CLAMP(x, GUTTER, right)) / 2);
  if (kind == GRIP_PLAYHEAD)
    ft_playback_seek_source(self->playback, get_frame(self, x));
  else if (kind == GRIP_TRIM_START || kind == GRIP_TRIM_END)
    drag_trim(self, dx);
  else
    drag_item(self, dx);
}

/* A press on the bar, but off its thumb, brings the thumb there. */
static void
jump_view(FtTimeline *self, double x)
{
  FtFrameSpan whole = ft_timeline_get_whole_span(self), span = ft_timeline_get_span(self);
  double frame =
      whole.first + (x - GUTTER) / ft_timeline_get_graph_width(self) * (whole.last - whole.first);
  double half = (span.last - span.first) / 2;

  if (frame < span.first || frame > span.last)
    ft_timeline_set_span(self, (FtFrameSpan){frame - half, frame + half});
}

static gboolean
is_on_item(Grip grip)
{
  return grip.kind >= GRIP_ITEM && grip.kind <= GRIP_ITEM_END;
}

static void
open_menu(FtTimeline *self, Grip grip, double x, double y)
{
  if (is_on_item(grip))
    ft_timeline_pick(self, grip.item);
  else if (grip.kind == GRIP_CUT)
    ft_document_choose_cut(self->document, grip.cut);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void
drag_begin_cb(FtTimeline *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button(gesture);
  Grip grip = button == GDK_BUTTON_MIDDLE
                  ? (Grip){GRIP_VIEW}
                  : ft_timeline_find_grip(self, x, y,
                                          gtk_event_controller_get_current_event_state(
                                              GTK_EVENT_CONTROLLER(gesture)));
  double frame = ft_timeline_frame_at(self, x);

  g_clear_pointer(&self->drag.base, ft_recipe_unref);
  /* Out of any field, so that the keys play and step again. */
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (button == GDK_BUTTON_SECONDARY) {
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_DENIED);
    open_menu(self, grip, x, y);
    return;
  }

  gboolean plays_on =
      ft_playback_get_playing(self->playback) && !is_on_item(grip) && grip.kind != GRIP_NEW_ITEM;

  ft_playback_set_playing(self->playback, FALSE);
  if (grip.kind == GRIP_CUT)
    ft_document_choose_cut(self->document, grip.cut);
  else if (grip.kind == GRIP_PLAYHEAD || grip.kind == GRIP_NEW_ITEM)
    ft_timeline_leave_cut_for(self, frame);
  else if (grip.kind == GRIP_VIEW && button != GDK_BUTTON_MIDDLE)
    jump_view(self, x);
  self->drag = (Drag){grip,
                      x,
                      frame,
                      ft_timeline_get_span(self),
                      ft_recipe_ref(ft_document_get_recipe(self->document)),
                      ft_document_get_kept(self->document, ft_document_get_recipe(self->document)),
                      .was_playing = plays_on};
  if (is_on_item(grip) && grip.item.kind != FT_ITEM_RANGE)
    ft_timeline_pick(self, grip.item);
  drag_update_cb(self, 0, 0, gesture);
}

static void
drag_end_cb(FtTimeline *self)
{
  Drag *drag = &self->drag;

  if (drag->base == NULL)
    return;
  /* A mere click where there is nothing lets go of the selection. */
  if (drag->grip.kind == GRIP_NEW_ITEM && !drag->has_moved) {
    ft_selection_set_item(self->selection, (FtItem){FT_ITEM_NONE});
    ft_playback_seek_source(self->playback, round(drag->frame));
  }
  ft_playback_set_playing(self->playback, drag->was_playing);
  g_clear_pointer(&drag->base, ft_recipe_unref);
}

static void
released_cb(FtTimeline *self, int n_presses, double x, double y)
{
  Grip grip = ft_timeline_find_grip(self, x, y, 0);

  if (n_presses == 2 && grip.kind == GRIP_CUT)
    gtk_widget_activate_action(GTK_WIDGET(self), "win.rename-cut", NULL);
}

static void
motion_cb(FtTimeline *self, double x, double y)
{
  static const char *const cursors[GRIP_VIEW + 1] = {[GRIP_TRIM_START] = "col-resize",
                                                     [GRIP_TRIM_END] = "col-resize",
                                                     [GRIP_ITEM] = "grab",
                                                     [GRIP_ITEM_START] = "ew-resize",
                                                     [GRIP_ITEM_END] = "ew-resize",
                                                     [GRIP_NEW_ITEM] = "crosshair"};

  self->pointer_x = x;
  if (self->drag.base == NULL)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    cursors[ft_timeline_find_grip(self, x, y, 0).kind]);
}

static gboolean
query_tooltip_cb(FtTimeline *self, int x, int y, gboolean is_by_keyboard, GtkTooltip *tooltip)
{
  Grip grip = ft_timeline_find_grip(self, x, y, 0);
  g_autofree char *text = is_on_item(grip) ? ft_item_describe(grip.item, self->document) : NULL;

  if (is_by_keyboard || self->drag.base != NULL)
    return FALSE;
  if (grip.kind == GRIP_CUT)
    text = g_strdup(g_array_index(self->cuts.bars, Bar, grip.cut).label);
  else if (grip.kind == GRIP_NEW_ITEM)
    text = g_strdup(ft_item_is_contact(grip.item) ? _("Drag to plant this foot")
                                                  : _("Drag to select frames"));
  else if (grip.kind == GRIP_PLAYHEAD && (float)y < RULER_HEIGHT)
    text = g_strdup(_("Scroll to zoom. Hold Shift and drag to select frames"));
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

static gboolean
scroll_cb(FtTimeline *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  gboolean is_smooth = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
  GdkModifierType keys = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));

  if ((keys & GDK_SHIFT_MASK) != 0 || fabs(dx) > fabs(dy))
    ft_timeline_pan(self, (dx + dy) * (is_smooth ? 1 : PAN_PER_NOTCH));
  else
    ft_timeline_zoom(self, pow(ZOOM_PER_NOTCH, -dy / (is_smooth ? TOUCHPAD_NOTCH : 1)),
                     ft_timeline_frame_at(self, self->pointer_x));
  return GDK_EVENT_STOP;
}

static void
pinch_begin_cb(FtTimeline *self)
{
  self->pinch = 1;
  g_clear_pointer(&self->drag.base, ft_recipe_unref);
}

static void
pinch_cb(FtTimeline *self, double scale, GtkGesture *gesture)
{
  double x = self->pointer_x, y = 0;

  gtk_gesture_get_bounding_box_center(gesture, &x, &y);
  ft_timeline_zoom(self, scale / self->pinch, ft_timeline_frame_at(self, x));
  self->pinch = scale;
}

void
ft_timeline_add_gestures(FtTimeline *self)
{
  GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new(),
             *pinch = gtk_gesture_zoom_new();
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  gpointer controllers[] = {drag, click, pinch, motion, wheel};

  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end_cb), self);
  g_signal_connect_swapped(click, "released", G_CALLBACK(released_cb), self);
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(pinch_begin_cb), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(pinch_cb), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(scroll_cb), self);
  for (size_t i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(GTK_WIDGET(self), controllers[i]);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip_cb), NULL);
}
