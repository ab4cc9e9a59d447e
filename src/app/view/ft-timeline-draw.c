/* Drawing the timeline: the handles, loop and playhead over its graph. */
#include "ft-curves-draw.h"
#include "ft-style.h"
#include "ft-timeline-private.h"

#include <glib/gi18n.h>

static GdkTexture *
draw_graph(FtTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  int scale = gtk_widget_get_scale_factor(widget);
  FtGraph graph = {ft_document_get_verdict(self->document),
                   ft_document_get_source_analysis(self->document),
                   ft_timeline_get_span(self),
                   ft_style_get_palette(),
                   ft_timeline_get_graph_width(self),
                   ft_timeline_get_graph_height(self),
                   ft_selection_get_curves(self->selection)};
  int width = graph.width * scale;
  int height = graph.height * scale;
  gsize size = (gsize)width * height * 4;
  guchar *pixels = g_malloc0(size);
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  cairo_t *cr = cairo_create(surface);

  cairo_scale(cr, scale, scale);
  ft_graph_draw(&graph, cr, layout);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, (gsize)width * 4);
}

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

static void
draw_trim(FtTimeline *self, GtkSnapshot *snapshot, float height)
{
  GdkRGBA veil = look_up_colour(self, "window_bg_color", 0.7F);
  GdkRGBA accent = look_up_colour(self, "accent_bg_color", 1);
  GdkRGBA notch = look_up_colour(self, "accent_fg_color", 0.9F);
  float right = GUTTER + (float)ft_timeline_get_graph_width(self);
  float joined =
      ft_timeline_x_of(self, ft_timeline_get_span(self).first + ft_timeline_get_joined(self)) -
      GUTTER;
  float edges[2];

  ft_timeline_find_handles(self, edges);
  fill(snapshot, veil, GRAPHENE_RECT_INIT(GUTTER, 0, edges[GRIP_START] - GUTTER, height), 0, 0);
  fill(snapshot, veil,
       GRAPHENE_RECT_INIT(edges[GRIP_END] + joined, 0, fmaxf(right - edges[GRIP_END] - joined, 0),
                          height),
       0, 0);
  for (Grip grip = GRIP_START; grip <= GRIP_END; grip++) {
    float x = grip == GRIP_START ? edges[grip] - HANDLE_WIDTH : edges[grip];

    fill(snapshot, accent, GRAPHENE_RECT_INIT(x, 0, HANDLE_WIDTH, height),
         grip == GRIP_START ? 6 : 0, grip == GRIP_END ? 6 : 0);
    fill(snapshot, notch, GRAPHENE_RECT_INIT(x + 4, height / 2 - 8, 2, 16), 1, 1);
  }
}

/* The stretch that Second Life repeats, as a bracket along the top. */
static void
draw_loop(FtTimeline *self, GtkSnapshot *snapshot)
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
  float left = fminf(in, out);
  float right = fmaxf(in, out);

  fill(snapshot, ink, GRAPHENE_RECT_INIT(left, 0, right - left, 2), 0, 0);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(left - 1, 0, 3, 12), 0, 0);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(right - 2, 0, 3, 12), 0, 0);
}

static void
draw_foot_letter(FtTimeline *self, GtkSnapshot *snapshot, const char *letter, float middle)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
  g_autofree char *markup = g_markup_printf_escaped("<span size='65%%'><b>%s</b></span>", letter);
  GdkRGBA colour = look_up_colour(self, "window_fg_color", 0.7F);
  int height = 0;

  pango_layout_set_markup(layout, markup, -1);
  pango_layout_get_pixel_size(layout, NULL, &height);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(4, roundf(middle - (float)height / 2)));
  gtk_snapshot_append_layout(snapshot, layout, &colour);
  gtk_snapshot_restore(snapshot);
}

/* Also moves what is drawn next to below it. */
static void
draw_legend(FtTimeline *self, GtkSnapshot *snapshot)
{
  const FtCurves *curves = ft_selection_get_curves(self->selection);

  if (curves == NULL)
    return;

  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot,
      &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(GTK_WIDGET(self)), FT_LEGEND_HEIGHT));

  cairo_translate(cr, 0, -4);
  ft_curves_draw_legend(curves, ft_style_get_palette(), cr, layout);
  cairo_destroy(cr);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(0, FT_LEGEND_HEIGHT));
}

void
ft_timeline_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  FtTimeline *self = FT_TIMELINE(widget);

  if (self->document == NULL || ft_document_get_evaluation(self->document) == NULL)
    return;

  float width = (float)ft_timeline_get_graph_width(self);
  float height = (float)ft_timeline_get_graph_height(self);
  float graph_height = height - FT_GRAPH_CONTACTS_HEIGHT;
  float playhead = ft_timeline_x_of(self, ft_playback_get_source_frame(self->playback));
  GdkRGBA ink = look_up_colour(self, "accent_color", 1);

  draw_legend(self, snapshot);
  if (self->graph == NULL && ft_document_get_verdict(self->document) != NULL)
    self->graph = draw_graph(self);
  fill(snapshot, look_up_colour(self, "view_bg_color", 1),
       GRAPHENE_RECT_INIT(GUTTER, 0, width, graph_height), 0, 0);
  if (self->graph != NULL)
    gtk_snapshot_append_texture(snapshot, self->graph,
                                &GRAPHENE_RECT_INIT(GUTTER, 0, width, height));
  /* Translators: one letter each, for the left and the right foot. */
  draw_foot_letter(self, snapshot, C_("left foot", "L"), graph_height + 8);
  draw_foot_letter(self, snapshot, C_("right foot", "R"), graph_height + 19);
  draw_trim(self, snapshot, graph_height);
  draw_loop(self, snapshot);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(playhead - 1, -2, 2, height + 2), 1, 1);
  fill(snapshot, ink, GRAPHENE_RECT_INIT(playhead - 5, -6, 10, 10), 5, 5);
}
