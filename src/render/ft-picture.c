#include "ft-picture.h"

#include "ft-gl.h"
#include "ft-offscreen.h"
#include "ft-renderer.h"

#include <glib/gi18n.h>

/* OpenGL gives bytes from the bottom up, and cairo wants words from the top down. */
static cairo_surface_t *
read_pixels(int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  g_autofree guint8 *bytes = g_malloc_n((gsize)width * height, 4);
  guint32 *words = (guint32 *)cairo_image_surface_get_data(surface);

  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  for (int y = 0; y < height && words != NULL; y++) {
    const guint8 *pixel = bytes + (gsize)(height - 1 - y) * width * 4;

    for (int x = 0; x < width; x++, pixel += 4)
      *words++ = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
  }
  cairo_surface_mark_dirty(surface);
  return surface;
}

static void
draw_labels(cairo_surface_t *surface, const GArray *labels)
{
  cairo_t *cr = cairo_create(surface);
  /* The default font map would leave a thread running at exit. */
  g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
  PangoContext *context = pango_font_map_create_context(fonts);
  g_autoptr(PangoLayout) layout = pango_layout_new(context);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Cantarell, Sans 11");

  pango_layout_set_font_description(layout, font);
  for (guint i = 0; i < labels->len; i++) {
    const FtLabel *label = &g_array_index(labels, FtLabel, i);
    cairo_rectangle_t box = ft_label_lay_out(label, layout);

    ft_label_draw(label, layout, &box, cr);
  }
  g_object_unref(context);
  cairo_destroy(cr);
}

typedef struct {
  GOutputStream *stream;
  GError **error;
} Sink;

static cairo_status_t
write_bytes(void *data, const unsigned char *bytes, unsigned int n_bytes)
{
  const Sink *sink = data;

  return g_output_stream_write_all(sink->stream, bytes, n_bytes, NULL, NULL, sink->error)
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

gboolean
ft_picture_write(const FtShot *shot, GOutputStream *stream, GError **error)
{
  g_autoptr(FtOffscreen) context = ft_offscreen_new(error);

  if (context == NULL)
    return FALSE;

  g_autoptr(FtRenderer) renderer = ft_renderer_new(error);
  g_autoptr(FtScene) scene = ft_scene_new(shot);
  FtGlTarget target = {0};

  if (renderer == NULL)
    return FALSE;
  ft_gl_target_bind(&target, shot->width, shot->height, 0);
  ft_renderer_draw(renderer, scene, 1, TRUE);

  cairo_surface_t *surface = read_pixels(shot->width, shot->height);
  cairo_status_t status = CAIRO_STATUS_NO_MEMORY;

  draw_labels(surface, scene->labels);
  if (glGetError() == GL_NO_ERROR)
    status = cairo_surface_write_to_png_stream(surface, write_bytes, &(Sink){stream, error});
  if (status != CAIRO_STATUS_SUCCESS && status != CAIRO_STATUS_WRITE_ERROR)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        _("the graphics driver cannot draw a picture this large"));
  cairo_surface_destroy(surface);
  ft_gl_target_clear(&target);
  return status == CAIRO_STATUS_SUCCESS;
}
