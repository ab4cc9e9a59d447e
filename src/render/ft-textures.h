/* A model's images as pixels. Each is decoded once, on whichever thread first asks. */
#pragma once

#include "ft-model.h"
#include "ft-warnings.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* With alpha, and no larger than any driver takes. It is the texture's own; NULL if the image
 * cannot be read. */
GdkPixbuf *ft_texture_get_pixels(const FtTexture *self);

/* Decodes them all, so that drawing need not wait. */
void ft_model_decode_textures(const FtModel *model, FtWarnings *warnings);
