#include "ft-label.h"

#include <glib/gi18n.h>
#include <math.h>

#define PAD_X 8
#define PAD_Y 3

cairo_rectangle_t
ft_label_lay_out(const FtLabel *self, PangoLayout *layout)
{
  g_autoptr(PangoAttrList) style = pango_attr_list_new();
  g_autofree char *text = g_utf8_make_valid(self->text, -1);
  int width = 0, height = 0;

  pango_attr_list_insert(style, pango_attr_scale_new(0.85));
  pango_attr_list_insert(style, pango_attr_font_features_new("tnum"));
  if (self->is_badge)
    pango_attr_list_insert(style, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes(layout, style);
  pango_layout_set_text(layout, text, -1);
  pango_layout_get_pixel_size(layout, &width, &height);
  width += 2 * PAD_X;
  height += 2 * PAD_Y;
  return (cairo_rectangle_t){round(self->x - self->anchor * width), round(self->y - height / 2.0),
                             width, height};
}

void
ft_label_draw(const FtLabel *self, PangoLayout *layout, const cairo_rectangle_t *box, cairo_t *cr)
{
  double radius = box->height / 2;

  cairo_new_path(cr);
  cairo_set_source_rgba(cr, self->colour.red, self->colour.green, self->colour.blue,
                        self->colour.alpha);
  if (self->is_badge) {
    cairo_arc(cr, box->x + radius, box->y + radius, radius, G_PI_2, 3 * G_PI_2);
    cairo_arc(cr, box->x + box->width - radius, box->y + radius, radius, -G_PI_2, G_PI_2);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
  }
  cairo_move_to(cr, box->x + PAD_X, box->y + PAD_Y);
  pango_cairo_show_layout(cr, layout);
}

char *
ft_format_length(double metres)
{
  g_autofree char *size = fabs(metres) < 10 ? g_strdup_printf(_("%.0f mm"), 1000 * fabs(metres))
                                            : g_strdup_printf(_("%.1f m"), fabs(metres));

  return g_strconcat(metres < 0 ? "−" : "", size, NULL);
}
