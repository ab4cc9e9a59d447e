#pragma once

#include "ft-format.h"

/* A UsdSkel skeleton and its animation, as text, in the clip's own units. */
gboolean ft_usda_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                       GCancellable *cancellable, GError **error);
