#pragma once

#include "ft-format.h"

/* Binary glTF: a skin, a light figure and the animation, in metres with Y up. */
gboolean ft_glb_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                      GCancellable *cancellable, GError **error);
