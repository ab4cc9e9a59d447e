#include "ft-textures.h"

#include <glib/gi18n.h>

/* Every OpenGL ES 3 takes this. */
#define MOST_SIDE 2048
/* Beyond this, decoding alone would take a gigabyte. */
#define MOST_GIVEN_SIDE 16384

static void
size_prepared_cb(GdkPixbufLoader *loader, int width, int height)
{
  if (MAX(width, height) > MOST_GIVEN_SIDE)
    gdk_pixbuf_loader_set_size(loader, 0, 0);
  else if (MAX(width, height) > MOST_SIDE)
    gdk_pixbuf_loader_set_size(loader, MIN(width, MOST_SIDE), MIN(height, MOST_SIDE));
}

static gpointer
decode(gconstpointer data)
{
  const FtTexture *self = data;
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();

  g_signal_connect(loader, "size-prepared", G_CALLBACK(size_prepared_cb), NULL);

  gboolean is_read =
      g_bytes_get_size(self->bytes) > 0 && gdk_pixbuf_loader_write_bytes(loader, self->bytes, NULL);
  GdkPixbuf *pixels = gdk_pixbuf_loader_close(loader, NULL) && is_read
                          ? gdk_pixbuf_loader_get_pixbuf(loader)
                          : NULL;

  return pixels != NULL ? gdk_pixbuf_add_alpha(pixels, FALSE, 0, 0, 0) : NULL;
}

GdkPixbuf *
ft_texture_get_pixels(const FtTexture *self)
{
  return ft_memo_get(&self->pixels, decode, self, g_object_unref);
}

void
ft_model_decode_textures(const FtModel *model, FtWarnings *warnings)
{
  for (guint i = 0; i < model->images->len; i++) {
    const FtTexture *texture = &g_array_index(model->images, FtTexture, i);

    if (ft_texture_get_pixels(texture) == NULL)
      ft_warn(warnings, "texture-unreadable",
              _("the texture “%s” cannot be read, so its colours are not shown"), texture->name);
  }
}
