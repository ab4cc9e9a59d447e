/* The timeline's lanes, and what they hold. */
#include "ft-document-cuts.h"
#include "ft-style.h"
#include "ft-timeline-private.h"

#define MAX_ROWS 3
#define GRAPH_HEIGHT 66.0F

G_DEFINE_FINAL_TYPE(FtTimeline, ft_timeline, GTK_TYPE_WIDGET)

Layout
ft_timeline_get_layout(FtTimeline *self)
{
  Layout layout = {RULER_HEIGHT, RULER_HEIGHT + ROW_HEIGHT * (float)self->cuts.n_rows};

  layout.scroll = (float)gtk_widget_get_height(GTK_WIDGET(self)) - SCROLL_HEIGHT;
  layout.contacts = layout.scroll - (self->has_feet ? 2 * CONTACT_HEIGHT : 0);
  layout.corrections = layout.contacts - ROW_HEIGHT * (float)self->corrections.n_rows;
  return layout;
}

/* The first row of corrections comes out of the graph, or the picture would jump under the drag
 * that makes it. */
static void
ft_timeline_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  FtTimeline *self = FT_TIMELINE(widget);
  int n_rows = self->cuts.n_rows + MAX(self->corrections.n_rows - 1, 0);
  float height =
      RULER_HEIGHT + ROW_HEIGHT * (float)n_rows + GRAPH_HEIGHT + 2 * CONTACT_HEIGHT + SCROLL_HEIGHT;

  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? (int)height : 0;
}

void
ft_timeline_forget_picture(FtTimeline *self)
{
  g_clear_object(&self->picture);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

const GArray *
ft_timeline_get_contacts(FtTimeline *self)
{
  if (self->contacts == NULL)
    self->contacts = ft_items_list_contacts(self->document);
  return self->contacts;
}

static gboolean
has_frame(FtRun frames, double frame)
{
  return frame >= frames.first - 0.5 && frame <= frames.last + 0.5;
}

void
ft_timeline_leave_cut_for(FtTimeline *self, double frame)
{
  const FtProject *project = ft_document_get_project(self->document);
  int cut = project->n_cuts - 1;

  if (project->current == FT_WHOLE_TAKE || has_frame(ft_document_get_shown(self->document), frame))
    return;
  while (cut != FT_WHOLE_TAKE && !has_frame(ft_document_get_cut_frames(self->document, cut), frame))
    cut--;
  ft_document_choose_cut(self->document, cut);
}

void
ft_timeline_pick(FtTimeline *self, FtItem item)
{
  g_autofree char *joints = ft_item_name_joints(item, self->document, FALSE);
  g_autofree char *first = ft_item_name_joints(item, self->document, TRUE);
  g_auto(GStrv) names = g_strsplit(joints, ", ", -1);
  const char *selected = ft_selection_get_name(self->selection);
  double now = ft_playback_get_source_frame(self->playback);

  if (*first != '\0' &&
      (selected == NULL || !g_strv_contains((const char *const *)names, selected)))
    ft_selection_set(self->selection, first);
  ft_playback_set_playing(self->playback, FALSE);
  if (!has_frame(item.frames, now)) {
    ft_timeline_leave_cut_for(self, item.frames.first);
    ft_playback_seek_source(self->playback, item.frames.first);
  }
  ft_selection_set_item(self->selection, item);
}

static void
clear_bar(gpointer bar)
{
  g_free(((Bar *)bar)->label);
}

/* In the first row where it covers no other, while there are rows to be had. */
static void
add_bar(BarLane *lane, Bar bar)
{
  gboolean is_taken[MAX_ROWS] = {FALSE};
  int least = bar.item.kind == FT_ITEM_RANGE; /* Cuts may share an end. */

  for (guint i = 0; i < lane->bars->len; i++) {
    const Bar *other = &g_array_index(lane->bars, Bar, i);

    is_taken[other->row] |= MIN(other->item.frames.last, bar.item.frames.last) -
                                MAX(other->item.frames.first, bar.item.frames.first) >=
                            least;
  }
  while (bar.row < MAX_ROWS - 1 && is_taken[bar.row])
    bar.row++;
  lane->n_rows = MAX(lane->n_rows, bar.row + 1);
  g_array_append_val(lane->bars, bar);
}

static void
fill_lanes(FtTimeline *self)
{
  const FtProject *project = ft_document_get_project(self->document);
  g_autoptr(GArray) corrections = ft_items_list_corrections(self->document);

  g_array_set_size(self->cuts.bars, 0);
  g_array_set_size(self->corrections.bars, 0);
  self->cuts.n_rows = self->corrections.n_rows = 0;
  for (int cut = 0; cut < project->n_cuts; cut++)
    add_bar(&self->cuts, (Bar){{FT_ITEM_RANGE, ft_document_get_cut_frames(self->document, cut)},
                               0,
                               g_strdup(project->cuts[cut].name)});
  for (guint i = 0; i < corrections->len; i++) {
    FtItem item = g_array_index(corrections, FtItem, i);

    if (item.kind != FT_ITEM_KEY)
      add_bar(&self->corrections, (Bar){item, 0, ft_item_name_joints(item, self->document, FALSE)});
  }

  int key_row = self->corrections.n_rows;

  for (guint i = 0; i < corrections->len; i++) {
    if (g_array_index(corrections, FtItem, i).kind == FT_ITEM_KEY) {
      g_array_append_vals(self->corrections.bars,
                          &(Bar){g_array_index(corrections, FtItem, i), key_row}, 1);
      self->corrections.n_rows = key_row + 1;
    }
  }
}

/* A correction that has gone, as by an undo, leaves its frames selected. */
static void
check_item(FtTimeline *self)
{
  FtItem item = ft_selection_get_item(self->selection);

  if (self->drag.base != NULL || (item.kind != FT_ITEM_CORRECTION && item.kind != FT_ITEM_KEY))
    return;
  for (guint i = 0; i < self->corrections.bars->len; i++) {
    if (ft_item_equal(g_array_index(self->corrections.bars, Bar, i).item, item))
      return;
  }
  ft_selection_set_item(self->selection, item.kind == FT_ITEM_KEY
                                             ? (FtItem){FT_ITEM_NONE}
                                             : (FtItem){FT_ITEM_RANGE, item.frames});
}

static void
edited_cb(FtTimeline *self)
{
  const FtResult *result = ft_document_get_evaluation(self->document)->result;
  int n_cut_rows = self->cuts.n_rows, n_rows = self->corrections.n_rows;

  self->has_feet = ft_roles_have_legs(ft_clip_get_info(result->clip)->roles);
  fill_lanes(self);
  check_item(self);
  if (self->cuts.n_rows != n_cut_rows || self->corrections.n_rows != n_rows) {
    ft_timeline_forget_picture(self);
    gtk_widget_queue_resize(GTK_WIDGET(self));
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
judged_cb(FtTimeline *self)
{
  if (ft_document_get_verdict(self->document) != NULL)
    self->passes = ft_graph_find_passing_range(ft_document_get_verdict(self->document));
  g_clear_pointer(&self->contacts, g_array_unref);
  ft_timeline_forget_picture(self);
}

static void
opened_cb(FtTimeline *self)
{
  self->is_zoomed = FALSE;
  g_clear_pointer(&self->drag.base, ft_recipe_unref);
}

static void
describe(FtTimeline *self)
{
  const FtCurves *curves = ft_selection_get_curves(self->selection);
  FtItem item = ft_selection_get_item(self->selection);
  g_autofree char *description = item.kind != FT_ITEM_NONE ? ft_item_describe(item, self->document)
                                 : curves != NULL          ? ft_curves_describe(curves)
                                                           : g_strdup("");

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
plotted_cb(FtTimeline *self)
{
  describe(self);
  ft_timeline_forget_picture(self);
}

/* An edit moves it too, and must not take the view away from where the work is. */
static void
moved_cb(FtTimeline *self)
{
  double frame = ft_playback_get_source_frame(self->playback);

  if (frame != self->followed)
    ft_timeline_follow_playhead(self);
  self->followed = frame;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
ft_timeline_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  FtTimeline *self = FT_TIMELINE(widget);
  int scale = gtk_widget_get_scale_factor(widget);

  if (self->picture != NULL &&
      (gdk_texture_get_width(self->picture) != ft_timeline_get_graph_width(self) * scale ||
       gdk_texture_get_height(self->picture) != height * scale))
    ft_timeline_forget_picture(self);
  gtk_popover_present(GTK_POPOVER(self->menu));
}

void
ft_timeline_set_menu(FtTimeline *self, GMenuModel *menu)
{
  gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), menu);
}

void
ft_timeline_attach(FtTimeline *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;

  self->workspace = workspace;
  self->document = g_object_ref(document);
  self->playback = g_object_ref(workspace->playback);
  self->selection = g_object_ref(workspace->selection);
  g_signal_connect_object(self->selection, "plotted", G_CALLBACK(plotted_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->selection, "picked", G_CALLBACK(describe), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->playback, "moved", G_CALLBACK(moved_cb), self, G_CONNECT_SWAPPED);
  ft_follow_document(document, G_CALLBACK(opened_cb), self, "opened", NULL);
  ft_follow_document(document, G_CALLBACK(judged_cb), self, "judged", NULL);
  ft_follow_document(document, G_CALLBACK(edited_cb), self, "edited", "evaluated", NULL);
  ft_timeline_add_actions(self);
}

static void
ft_timeline_dispose(GObject *object)
{
  g_clear_pointer(&FT_TIMELINE(object)->menu, gtk_widget_unparent);
  G_OBJECT_CLASS(ft_timeline_parent_class)->dispose(object);
}

static void
ft_timeline_finalize(GObject *object)
{
  FtTimeline *self = FT_TIMELINE(object);

  g_clear_object(&self->document);
  g_clear_object(&self->playback);
  g_clear_object(&self->selection);
  g_clear_object(&self->picture);
  g_array_unref(self->cuts.bars);
  g_array_unref(self->corrections.bars);
  g_clear_pointer(&self->contacts, g_array_unref);
  g_clear_pointer(&self->drag.base, ft_recipe_unref);
  G_OBJECT_CLASS(ft_timeline_parent_class)->finalize(object);
}

static void
ft_timeline_class_init(FtTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_timeline_dispose;
  G_OBJECT_CLASS(class)->finalize = ft_timeline_finalize;
  widget_class->measure = ft_timeline_measure;
  widget_class->snapshot = ft_timeline_snapshot;
  widget_class->size_allocate = ft_timeline_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "timeline");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
ft_timeline_init(FtTimeline *self)
{
  self->cuts.bars = g_array_new(FALSE, FALSE, sizeof(Bar));
  self->corrections.bars = g_array_new(FALSE, FALSE, sizeof(Bar));
  g_array_set_clear_func(self->cuts.bars, clear_bar);
  g_array_set_clear_func(self->corrections.bars, clear_bar);
  self->menu = g_object_new(GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "halign", GTK_ALIGN_START,
                            "position", GTK_POS_TOP, NULL);
  gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  ft_timeline_add_gestures(self);
  ft_style_follow(G_CALLBACK(ft_timeline_forget_picture), self);
}
