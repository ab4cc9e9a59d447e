#pragma once

#include "ft-format.h"
#include "ft-reading.h"

/* FBX 7, binary or ASCII. */
gboolean ft_fbx_probe(const void *start, gsize size);
FtModelReader ft_fbx_read;

/* Binary 7400: a skeleton and its takes, in centimetres with Y up. */
gboolean ft_fbx_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                      GCancellable *cancellable, GError **error);
