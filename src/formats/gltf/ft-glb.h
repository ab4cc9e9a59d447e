#pragma once

#include "ft-format.h"

/* Binary glTF, in metres with Y up: the clip's own character or else a light figure, and the
 * animation. */
gboolean ft_glb_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                      GCancellable *cancellable, GError **error);

/* VRM Animation: a person's bones in a T-pose, and the animation. */
gboolean ft_vrma_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                       GCancellable *cancellable, GError **error);
