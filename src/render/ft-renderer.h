/* Draws a scene with OpenGL. Every call needs the renderer's context to be current. */
#pragma once

#include "ft-scene.h"

typedef struct FtRenderer FtRenderer;

FtRenderer *ft_renderer_new(GError **error);
void ft_renderer_free(FtRenderer *self);

/* Without a graphics card, polish is too slow for a moving picture. */
gboolean ft_renderer_is_software(const FtRenderer *self);

/* Fills the bound framebuffer, which has a depth buffer and `pixel_scale` pixels to each of the
 * scene's. `polished` asks for rounder shapes and smooth edges. Labels are the caller's to draw. */
void ft_renderer_draw(FtRenderer *self, FtScene *scene, int pixel_scale, gboolean polished);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRenderer, ft_renderer_free)
