/* Drawing the timeline: all that can be moved, over the picture of the clip. */
#include "ft-layers.h"
#include "ft-sl-survey.h"
#include "ft-style.h"
#include "ft-timeline-private.h"

#include <glib/gi18n.h>

#define KEY_SIZE 9.0F
#define NARROWEST_BAR 5.0F

static GdkRGBA
look_up_colour(FtTimeline *self, const char *name, float alpha)
{
  GdkRGBA colour = {0, 0, 0, 1};

  gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(self)), name, &colour);
  colour.alpha *= alpha;
  return colour;
}

static void
fill(GtkSnapshot *snapshot, GdkRGBA colour, graphene_rect_t box, float left_radius,
     float right_radius)
{
  graphene_size_t left = {left_radius, left_radius};
  graphene_size_t right = {right_radius, right_radius};
  GskRoundedRect shape;

  gtk_snapshot_push_rounded_clip(snapshot,
                                 gsk_rounded_rect_init(&shape, &box, &left, &right, &right, &left));
  gtk_snapshot_append_color(snapshot, &colour, &box);
  gtk_snapshot_pop(snapshot);
}

static GdkRGBA
from_palette(FtColour colour, float alpha)
{
  return (GdkRGBA){colour.red, colour.green, colour.blue, alpha};
}

static void
outline(GtkSnapshot *snapshot, GdkRGBA colour, graphene_rect_t box, float radius)
{
  GskRoundedRect shape;

  gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&shape, &box, radius),
                             (float[]){2, 2, 2, 2}, (GdkRGBA[]){colour, colour, colour, colour});
}

/* Small, in the middle of the box's height, and cut short to its width. */
static void
write_text(FtTimeline *self, GtkSnapshot *snapshot, const char *text, GdkRGBA colour,
           graphene_rect_t box, double size)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  g_autoptr(PangoAttrList) style = pango_attr_list_new();
  int height = 0;

  pango_attr_list_insert(style, pango_attr_scale_new(size));
  pango_attr_list_insert(style, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes(layout, style);
  pango_layout_set_width(layout, (int)box.size.width * PANGO_SCALE);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size(layout, NULL, &height);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(
      snapshot, &GRAPHENE_POINT_INIT(box.origin.x,
                                     roundf(box.origin.y + (box.size.height - (float)height) / 2)));
  gtk_snapshot_append_layout(snapshot, layout, &colour);
  gtk_snapshot_restore(snapshot);
}

static float
get_right(FtTimeline *self)
{
  return GUTTER + (float)ft_timeline_get_graph_width(self);
}

static void
draw_trim(FtTimeline *self, GtkSnapshot *snapshot, float top, float height)
{
  const FtResult *result = ft_document_get_evaluation(self->document)->result;
  GdkRGBA veil = look_up_colour(self, "window_bg_color", 0.7F);
  GdkRGBA accent = look_up_colour(self, "accent_bg_color", 1);
  GdkRGBA notch = look_up_colour(self, "accent_fg_color", 0.9F);
  int first = 0, last = 0;
  float right = get_right(self), edges[2];

  ft_document_get_trim(self->document, &first, &last);
  ft_timeline_find_handles(self, edges);

  float end = ft_recipe_get(result->recipe, "part") != NULL
                  ? edges[1]
                  : fmaxf(edges[1], ft_timeline_x_of(self, last + result->joined));

  fill(snapshot, veil,
       GRAPHENE_RECT_INIT(GUTTER, top, CLAMP(edges[0], GUTTER, right) - GUTTER, height), 0, 0);
  fill(
      snapshot, veil,
      GRAPHENE_RECT_INIT(CLAMP(end, GUTTER, right), top, right - CLAMP(end, GUTTER, right), height),
      0, 0);
  for (int is_end = FALSE; is_end <= TRUE; is_end++) {
    float x = is_end ? edges[1] : edges[0] - HANDLE_WIDTH;

    if (edges[is_end] < GUTTER || edges[is_end] > right)
      continue;
    fill(snapshot, accent, GRAPHENE_RECT_INIT(x, top, HANDLE_WIDTH, height), is_end ? 0 : 6,
         is_end ? 6 : 0);
    fill(snapshot, notch, GRAPHENE_RECT_INIT(x + 4, top + height / 2 - 8, 2, 16), 1, 1);
  }
}

/* The stretch that Second Life repeats, as a bracket along the top. */
static void
draw_loop(FtTimeline *self, GtkSnapshot *snapshot, float top)
{
  const FtClip *clip = ft_document_get_evaluation(self->document)->result->clip;
  const FtSlAnimation *settings = ft_sl_animation_of(clip);
  GdkRGBA ink = look_up_colour(self, "window_fg_color", 1);

  /* Of a closed loop, the bracket would only repeat the trim. */
  if (settings == NULL || !settings->loops ||
      (ft_clip_get_info(clip)->is_cycle && settings->loop_in == 0 &&
       settings->loop_out == settings->duration))
    return;

  float in = ft_timeline_x_of(self, ft_sl_time_to_source(clip, settings->loop_in));
  float out = ft_timeline_x_of(self, ft_sl_time_to_source(clip, settings->loop_out));
  float left = fminf(in, out), right = fmaxf(in, out);

  fill(snapshot, ink, GRAPHENE_RECT_INIT(left, top, right - left, 2), 0, 0);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(left - 1, top, 3, 12), 0, 0);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(right - 2, top, 3, 12), 0, 0);
}

/* FALSE if it is out of sight. */
static gboolean
find_box(FtTimeline *self, FtItem item, float top, float height, graphene_rect_t *box)
{
  float edges[2];

  ft_timeline_find_edges(self, item, edges);

  float width = fmaxf(edges[1] - edges[0], NARROWEST_BAR);

  *box = GRAPHENE_RECT_INIT(roundf((edges[0] + edges[1] - width) / 2), top, width, height);
  return edges[1] >= GUTTER && edges[0] <= get_right(self);
}

/* A name that has no room in its bar goes after it, as far as the next. */
static void
label_bar(FtTimeline *self, GtkSnapshot *snapshot, const BarLane *lane, const Bar *bar,
          graphene_rect_t box, GdkRGBA inside)
{
  float left = fmaxf(box.origin.x, GUTTER) + 5,
        right = fminf(box.origin.x + box.size.width, get_right(self)) - 3;
  gboolean fits = right - left >= ft_bar_get_label_width(bar);
  float limit = get_right(self);

  for (guint i = 0; i < lane->bars->len && !fits; i++) {
    const Bar *other = &g_array_index(lane->bars, Bar, i);

    if (other->row == bar->row && other->item.frames.first > bar->item.frames.first)
      limit = fminf(limit, ft_timeline_x_of(self, other->item.frames.first) - 4);
  }
  fits |= limit - right - 7 < right - left;
  box.origin.x = fits ? left : right + 7;
  box.size.width = (fits ? right : limit) - box.origin.x;
  if (box.size.width > 16)
    write_text(self, snapshot, bar->label,
               fits ? inside : look_up_colour(self, "window_fg_color", 0.8F), box, 0.78);
}

static void
draw_cuts(FtTimeline *self, GtkSnapshot *snapshot, float top)
{
  int current = ft_document_get_project(self->document)->current;
  graphene_rect_t box;

  for (int cut = 0; cut < (int)self->cuts.bars->len; cut++) {
    const Bar *bar = &g_array_index(self->cuts.bars, Bar, cut);

    if (!find_box(self, bar->item, top + ROW_HEIGHT * (float)bar->row + 1, ROW_HEIGHT - 3, &box))
      continue;
    box.size.width -= 1;
    fill(snapshot, look_up_colour(self, "accent_bg_color", cut == current ? 1 : 0.28F), box, 3, 3);
    label_bar(self, snapshot, &self->cuts, bar, box,
              look_up_colour(self, cut == current ? "accent_fg_color" : "window_fg_color", 1));
  }
}

static void
draw_key(FtTimeline *self, GtkSnapshot *snapshot, graphene_rect_t box, gboolean is_picked)
{
  graphene_rect_t square = GRAPHENE_RECT_INIT(-KEY_SIZE / 2, -KEY_SIZE / 2, KEY_SIZE, KEY_SIZE),
                  rim;
  graphene_point_t middle;

  graphene_rect_get_center(&box, &middle);
  graphene_rect_inset_r(&square, -1.5F, -1.5F, &rim);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &middle);
  gtk_snapshot_rotate(snapshot, 45);
  fill(snapshot, look_up_colour(self, is_picked ? "window_fg_color" : "window_bg_color", 1), rim, 2,
       2);
  fill(snapshot, from_palette(ft_style_get_palette()->selected, 1), square, 1, 1);
  gtk_snapshot_restore(snapshot);
}

/* With its fades, paler, on either side. */
static void
draw_correction(FtTimeline *self, GtkSnapshot *snapshot, const Bar *bar, graphene_rect_t box,
                gboolean is_picked)
{
  FtColour colour = ft_style_get_palette()->selected;
  double fade =
      ft_recipe_get_fade_frames(ft_document_get_recipe(self->document),
                                ft_document_get_evaluation(self->document)->result->source);
  float left = ft_timeline_x_of(self, bar->item.frames.first - fade),
        right = ft_timeline_x_of(self, bar->item.frames.last + fade);

  fill(snapshot, from_palette(colour, 0.25F),
       GRAPHENE_RECT_INIT(left, box.origin.y + 3, right - left, box.size.height - 6), 4, 4);
  fill(snapshot, from_palette(colour, 1), box, 3, 3);
  label_bar(self, snapshot, &self->corrections, bar, box, (GdkRGBA){1, 1, 1, 1});
  if (is_picked)
    outline(snapshot, look_up_colour(self, "window_fg_color", 1),
            *graphene_rect_inset(&box, -1, -1), 4);
}

static void
draw_corrections(FtTimeline *self, GtkSnapshot *snapshot, float top)
{
  FtItem picked = ft_selection_get_item(self->selection);
  graphene_rect_t box;

  for (FtItemKind kind = FT_ITEM_CORRECTION; kind <= FT_ITEM_KEY; kind++) {
    for (guint i = 0; i < self->corrections.bars->len; i++) {
      const Bar *bar = &g_array_index(self->corrections.bars, Bar, i);

      if (bar->item.kind != kind ||
          !find_box(self, bar->item, top + ROW_HEIGHT * (float)bar->row + 3, ROW_HEIGHT - 3, &box))
        continue;
      if (kind == FT_ITEM_KEY)
        draw_key(self, snapshot, box, ft_item_equal(bar->item, picked));
      else
        draw_correction(self, snapshot, bar, box, ft_item_equal(bar->item, picked));
    }
  }
}

static void
draw_selection(FtTimeline *self, GtkSnapshot *snapshot, const Layout *layout)
{
  FtItem item = ft_selection_get_item(self->selection);
  FtSide side = item.kind == FT_ITEM_LEFT_CONTACT ? FT_LEFT : FT_RIGHT;
  FtColour colour = ft_style_get_palette()->selected;
  graphene_rect_t box;

  if (ft_item_is_contact(item)) {
    find_box(self, item, layout->contacts + (float)side * CONTACT_HEIGHT + 4, CONTACT_HEIGHT - 5,
             &box);
    fill(snapshot, from_palette(ft_style_get_palette()->sides[side], 1), box, 0, 0);
    outline(snapshot, look_up_colour(self, "window_fg_color", 1),
            *graphene_rect_inset(&box, -2, -2), 3);
  } else if (ft_selection_get_range(self->selection, &item.frames)) {
    find_box(self, item, 0, layout->corrections, &box);
    fill(snapshot, from_palette(colour, 0.18F), box, 0, 0);
    for (int is_end = FALSE; is_end <= TRUE; is_end++)
      fill(snapshot, from_palette(colour, 1),
           GRAPHENE_RECT_INIT(box.origin.x + (is_end ? box.size.width - 1 : 0), 0, 1,
                              box.size.height),
           0, 0);
  }
}

/* A line where each joined clip takes over, and its name along the foot of the graph. */
static void
draw_joins(FtTimeline *self, GtkSnapshot *snapshot, float top, float height)
{
  const FtResult *result = ft_document_get_evaluation(self->document)->result;
  const FtSplice *splice = &result->splice;
  GVariant *list = ft_recipe_get(result->recipe, "append");
  int n_clips = MIN(splice->n_clips, ft_entries_count(list));
  GdkRGBA ink = look_up_colour(self, "window_fg_color", 0.7F);

  for (int i = 0; i < n_clips; i++) {
    g_autofree char *name = g_path_get_basename(ft_joined_clip_get(list, i).path);
    float start = ft_timeline_x_of(self, splice->clips[i].start);
    float left = fmaxf(start, GUTTER) + HANDLE_WIDTH + 4;
    float right =
        fminf(i + 1 < n_clips ? ft_timeline_x_of(self, splice->clips[i + 1].start) : INFINITY,
              get_right(self));

    if (start >= GUTTER && start <= get_right(self))
      fill(snapshot, ink, GRAPHENE_RECT_INIT(start, top, 1, height), 0, 0);
    if (right - left > 16)
      write_text(self, snapshot, name, ink,
                 GRAPHENE_RECT_INIT(left, top + height - 15, right - left - 3, 15), 0.78);
  }
}

/* Where the view lies in the whole clip. */
static void
draw_scroll_bar(FtTimeline *self, GtkSnapshot *snapshot, float top)
{
  FtFrameSpan whole = ft_timeline_get_whole_span(self), span = ft_timeline_get_span(self);
  float width = (float)ft_timeline_get_graph_width(self);
  float length = fmaxf(width * (float)((span.last - span.first) / (whole.last - whole.first)), 16);
  float share =
      (float)((span.first - whole.first) / (whole.last - whole.first - span.last + span.first));

  fill(snapshot, look_up_colour(self, "window_fg_color", 0.08F),
       GRAPHENE_RECT_INIT(GUTTER, top + 3, width, 5), 3, 3);
  fill(snapshot, look_up_colour(self, "window_fg_color", 0.5F),
       GRAPHENE_RECT_INIT(GUTTER + share * (width - length), top + 3, length, 5), 3, 3);
}

static void
draw_margins(FtTimeline *self, GtkSnapshot *snapshot, const Layout *layout)
{
  /* Translators: one letter each, for the left and the right foot. */
  const char *letters[] = {C_("left foot", "L"), C_("right foot", "R")};
  GdkRGBA ink = look_up_colour(self, "accent_color", 1);
  float playhead = ft_timeline_x_of(self, ft_playback_get_source_frame(self->playback));

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->has_feet; side++)
    write_text(self, snapshot, letters[side], look_up_colour(self, "window_fg_color", 0.7F),
               GRAPHENE_RECT_INIT(3, layout->contacts + (float)side * CONTACT_HEIGHT + 2,
                                  2 * GUTTER, CONTACT_HEIGHT),
               0.65);
  if (self->is_zoomed)
    draw_scroll_bar(self, snapshot, layout->scroll);
  if (playhead < GUTTER || playhead > get_right(self))
    return;
  fill(snapshot, ink, GRAPHENE_RECT_INIT(playhead - 1, 0, 2, layout->scroll), 1, 1);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(playhead - 4, -4, 8, 8), 4, 4);
}

void
ft_timeline_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  FtTimeline *self = FT_TIMELINE(widget);

  if (self->document == NULL || ft_document_get_evaluation(self->document) == NULL)
    return;

  Layout layout = ft_timeline_get_layout(self);
  graphene_rect_t all = GRAPHENE_RECT_INIT(GUTTER, 0, (float)ft_timeline_get_graph_width(self),
                                           (float)gtk_widget_get_height(widget));
  float graph_height = layout.corrections - layout.graph;

  if (self->picture == NULL)
    self->picture = ft_timeline_draw_picture(self, &layout);
  fill(snapshot, look_up_colour(self, "view_bg_color", 1),
       GRAPHENE_RECT_INIT(GUTTER, layout.graph, all.size.width, graph_height), 0, 0);
  gtk_snapshot_append_texture(snapshot, self->picture, &all);
  draw_joins(self, snapshot, layout.graph, graph_height);
  draw_trim(self, snapshot, layout.graph, graph_height);
  /* A key on the first frame reaches into the gutter. */
  gtk_snapshot_push_clip(snapshot, graphene_rect_inset(&all, self->is_zoomed ? 0 : -KEY_SIZE, 0));
  draw_selection(self, snapshot, &layout);
  draw_loop(self, snapshot, layout.graph);
  draw_cuts(self, snapshot, layout.cuts);
  draw_corrections(self, snapshot, layout.corrections);
  gtk_snapshot_pop(snapshot);
  draw_margins(self, snapshot, &layout);
}
