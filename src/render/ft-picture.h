/* A shot as a PNG, with no display: OpenGL comes from surfaceless EGL. */
#pragma once

#include "ft-scene.h"

#define FT_MAX_PICTURE_SIDE 8192

gboolean ft_picture_write(const FtShot *shot, GOutputStream *stream, GError **error);
