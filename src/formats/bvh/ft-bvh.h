#pragma once

#include "ft-asset.h"
#include "ft-format.h"

/* Reads BVH as tools really write it. Each repair adds to `warnings`. Warnings and errors
 * start with `name` and, where there is one, the line. */
FtAsset *ft_bvh_read(GInputStream *stream, const char *name, FtWarnings *warnings,
                     GCancellable *cancellable, GError **error);

/* Writes the canonical form, with every value exact. */
gboolean ft_bvh_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                      GCancellable *cancellable, GError **error);
