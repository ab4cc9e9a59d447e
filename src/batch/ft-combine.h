/* Many clips as the named animations of one file. */
#pragma once

#include "ft-inputs.h"
#include "ft-output.h"
#include "ft-preset.h"

/* Writes every take of every input, or the one that the recipe names, at the first scale. Unless
 * the recipe has a target, they are all put on the first input's skeleton. Each is named after its
 * file, or after itself where its file gives several. If one fails, nothing is written. */
gboolean ft_combine(const GPtrArray *inputs, const FtPreset *preset, const FtFormat *format,
                    FtOutput *output, FtWarnings *warnings, GCancellable *cancellable,
                    GError **error);
