/* All that the pointer does on the timeline, as commands. */
#include "ft-document-cuts.h"
#include "ft-timeline-private.h"

#define ZOOM_STEP 2
/* Key presses this close together are one edit. */
#define RUN_MICROSECONDS (600 * G_TIME_SPAN_MILLISECOND)
#define CONTACT_SECONDS 0.2

static int
get_now(FtTimeline *self)
{
  return (int)round(ft_playback_get_source_frame(self->playback));
}

static double
get_rate(FtTimeline *self)
{
  return ft_clip_get_rate(ft_document_get_evaluation(self->document)->result->source);
}

static void
zoom_cb(GSimpleAction *action, GVariant *steps, gpointer self)
{
  ft_timeline_zoom(self, pow(ZOOM_STEP, CLAMP(g_variant_get_int32(steps), -30, 30)), get_now(self));
}

static void
pan_cb(GSimpleAction *action, GVariant *steps, gpointer self)
{
  ft_timeline_pan(self, g_variant_get_int32(steps) * (ft_timeline_get_graph_width(self) / 2.0));
}

/* "loop" only makes a trim wide enough to work on. */
static void
zoom_to_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtTimeline *self = data;
  const char *what = g_variant_get_string(parameter, NULL);
  FtRun kept = ft_document_get_kept(self->document, ft_document_get_recipe(self->document));
  FtFrameSpan span = ft_timeline_get_span(self);

  if (g_str_equal(what, "all")) {
    ft_timeline_set_span(self, ft_timeline_get_whole_span(self));
  } else if (g_str_equal(what, "trim")) {
    kept.last += ft_document_get_evaluation(self->document)->result->joined;
    ft_timeline_zoom_to(self, kept, 0.85);
  } else if (16 * (kept.last - kept.first) < span.last - span.first || kept.first < span.first ||
             kept.last > span.last) {
    ft_timeline_zoom_to(self, kept, 0.1);
  }
}

static void
select_frames(FtTimeline *self, int first, int last)
{
  FtRun extent = ft_items_get_extent(self->document);
  FtRun frames = {CLAMP(MIN(first, last), extent.first, extent.last),
                  CLAMP(MAX(first, last), extent.first, extent.last)};

  ft_selection_set_item(self->selection, (FtItem){FT_ITEM_RANGE, frames});
}

static void
select_range_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int first = 0, last = 0;

  g_variant_get(parameter, "(ii)", &first, &last);
  select_frames(self, first, last);
}

static void
move_item(FtTimeline *self, FtItem item, FtRun to, gboolean continues)
{
  ft_item_move(item, to, self->document, ft_document_get_recipe(self->document), continues);
  ft_selection_set_item(self->selection, (FtItem){item.kind, to});
}

/* One end of what is selected comes to the playhead. With nothing, a second from there is. */
static void
select_here_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtTimeline *self = data;
  FtItem item = ft_selection_get_item(self->selection);
  gboolean is_end = g_str_equal(g_variant_get_string(parameter, NULL), "end");
  int now = get_now(self), second = (int)fmin(round(get_rate(self)), FT_LAST_FRAME);

  if (item.kind == FT_ITEM_NONE || item.kind == FT_ITEM_KEY ||
      (is_end ? now < item.frames.first : now > item.frames.last))
    select_frames(self, now, is_end ? now - second : now + second);
  else
    move_item(self, item, is_end ? (FtRun){item.frames.first, now} : (FtRun){now, item.frames.last},
              FALSE);
}

static void
nudge_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtTimeline *self = data;
  FtItem item = ft_selection_get_item(self->selection);
  FtRun extent = ft_items_get_extent(self->document);
  int last = MIN(item.frames.last, extent.last);
  int shift =
      CLAMP(g_variant_get_int32(parameter), extent.first - item.frames.first, extent.last - last);
  gint64 time = g_get_monotonic_time();

  if (item.kind == FT_ITEM_NONE)
    return;
  move_item(self, item, (FtRun){item.frames.first + shift, last + shift},
            time - self->last_nudge < RUN_MICROSECONDS);
  ft_playback_set_playing(self->playback, FALSE);
  ft_playback_seek_source(self->playback,
                          CLAMP(get_now(self) + shift, item.frames.first + shift, last + shift));
  self->last_nudge = time;
}

/* The one after or before that which is selected, or else the playhead. */
static void
pick_next(FtTimeline *self, const GArray *items, gboolean goes_on)
{
  FtItem picked = ft_selection_get_item(self->selection);
  int n = (int)items->len, next = 0;

  while (next < n && !ft_item_equal(g_array_index(items, FtItem, next), picked))
    next++;
  if (next < n) {
    next += goes_on ? 1 : -1;
  } else {
    for (next = 0; next < n && g_array_index(items, FtItem, next).frames.last < get_now(self);)
      next++;
    next = goes_on ? MIN(next, n - 1) : MAX(next - 1, 0);
  }
  if (next >= 0 && next < n)
    ft_timeline_pick(self, g_array_index(items, FtItem, next));
}

static void
pick_correction_cb(GSimpleAction *action, GVariant *step, gpointer self)
{
  g_autoptr(GArray) items = ft_items_list_corrections(FT_TIMELINE(self)->document);

  pick_next(self, items, g_variant_get_int32(step) > 0);
}

static void
pick_contact_cb(GSimpleAction *action, GVariant *step, gpointer self)
{
  pick_next(self, ft_timeline_get_contacts(self), g_variant_get_int32(step) > 0);
}

static void
delete_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtTimeline *self = data;
  FtItem item = ft_selection_get_item(self->selection);

  ft_selection_set_item(self->selection, (FtItem){FT_ITEM_NONE});
  ft_item_remove(item, self->document);
}

/* In the selected frames, or else for a moment from the playhead. */
static void
mark_foot_cb(GSimpleAction *action, GVariant *side, gpointer data)
{
  FtTimeline *self = data;
  int now = get_now(self);
  FtItem item = {g_str_equal(g_variant_get_string(side, NULL), "left") ? FT_ITEM_LEFT_CONTACT
                                                                       : FT_ITEM_RIGHT_CONTACT,
                 {now, (int)fmin(now + round(CONTACT_SECONDS * get_rate(self)),
                                 ft_items_get_extent(self->document).last)}};
  gboolean has_range = ft_selection_get_range(self->selection, &item.frames);

  if (g_str_equal(g_action_get_name(G_ACTION(action)), "lift")) {
    ft_item_remove(item, self->document);
    return;
  }
  ft_item_add_contact(item, self->document, ft_document_get_recipe(self->document), FALSE);
  if (!has_range)
    ft_selection_set_item(self->selection, item);
}

/* The timeline's item first, and the joint the next time. */
static void
deselect_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtTimeline *self = data;

  if (ft_selection_get_item(self->selection).kind != FT_ITEM_NONE)
    ft_selection_set_item(self->selection, (FtItem){FT_ITEM_NONE});
  else
    ft_selection_set(self->selection, NULL);
}

static void
update(FtTimeline *self)
{
  FtItemKind kind = ft_selection_get_item(self->selection).kind;

  ft_workspace_enable_action(self->workspace, "delete", kind > FT_ITEM_RANGE);
  ft_workspace_enable_action(self->workspace, "plant", self->has_feet);
  ft_workspace_enable_action(self->workspace, "lift", self->has_feet && kind == FT_ITEM_RANGE);
}

void
ft_timeline_add_actions(FtTimeline *self)
{
  static const GActionEntry entries[] = {
      {"zoom-time", zoom_cb, "i"},
      {"pan-time", pan_cb, "i"},
      {"zoom-time-to", zoom_to_cb, "s"},
      {"select-range", select_range_cb, "(ii)"},
      {"select-here", select_here_cb, "s"},
      {"nudge", nudge_cb, "i"},
      {"pick-correction", pick_correction_cb, "i"},
      {"pick-contact", pick_contact_cb, "i"},
      {"delete", delete_cb},
      {"plant", mark_foot_cb, "s"},
      {"lift", mark_foot_cb, "s"},
      {"deselect", deselect_cb},
  };

  ft_workspace_add_clip_actions(self->workspace, entries, G_N_ELEMENTS(entries), self);
  ft_follow_document(self->document, G_CALLBACK(update), self, "evaluated", NULL);
  g_signal_connect_object(self->selection, "picked", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}
