/* An OpenGL context without a window, which each system makes in its own way. */
#pragma once

#include <gio/gio.h>

typedef struct FtOffscreen FtOffscreen;

/* It is current until it is freed. */
FtOffscreen *ft_offscreen_new(GError **error);
void ft_offscreen_free(FtOffscreen *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtOffscreen, ft_offscreen_free)
