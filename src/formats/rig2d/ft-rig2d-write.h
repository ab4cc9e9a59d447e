#pragma once

#include "ft-format.h"

/* The flat rig of ft-rig2d.h as JSON, which docs/exports.md describes. */
gboolean ft_rig2d_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                        GCancellable *cancellable, GError **error);
