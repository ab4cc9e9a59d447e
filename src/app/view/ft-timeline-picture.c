/* The ruler, graph and contacts, as one texture that is kept from frame to frame. */
#include "ft-curves-draw.h"
#include "ft-graph.h"
#include "ft-ruler.h"
#include "ft-style.h"
#include "ft-timeline-private.h"

static void
draw_lanes(FtTimeline *self, const FtPlot *plot, const Layout *layout)
{
  FtGraph graph = {ft_document_get_verdict(self->document),
                   ft_document_get_clearance(self->document),
                   ft_document_get_source_clearance(self->document),
                   layout->corrections - layout->graph, self->passes};
  const FtCurves *curves = ft_selection_get_curves(self->selection);

  ft_ruler_draw(plot, ft_document_get_evaluation(self->document)->result->source, RULER_HEIGHT);
  if (graph.verdict == NULL)
    return;
  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->has_feet; side++)
    ft_graph_draw_contacts(&graph, plot, side, layout->contacts + (double)side * CONTACT_HEIGHT + 4,
                           CONTACT_HEIGHT - 5);
  cairo_translate(plot->cr, 0, layout->graph);
  if (curves == NULL) {
    ft_graph_draw(&graph, plot);
  } else {
    ft_graph_draw_glitches(&graph, plot);
    ft_curves_draw(curves, plot, graph.height);
  }
}

GdkTexture *
ft_timeline_draw_picture(FtTimeline *self, const Layout *layout)
{
  GtkWidget *widget = GTK_WIDGET(self);
  int scale = gtk_widget_get_scale_factor(widget);
  int width = ft_timeline_get_graph_width(self) * scale,
      height = gtk_widget_get_height(widget) * scale;
  gsize size = (gsize)width * height * 4;
  guchar *pixels = g_malloc0(size);
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
  g_autoptr(PangoLayout) text = gtk_widget_create_pango_layout(widget, NULL);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  FtPlot plot = {cairo_create(surface),      text,          ft_style_get_palette(),
                 ft_timeline_get_span(self), width / scale, scale};

  cairo_scale(plot.cr, scale, scale);
  draw_lanes(self, &plot, layout);
  cairo_destroy(plot.cr);
  cairo_surface_destroy(surface);
  return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, (gsize)width * 4);
}
