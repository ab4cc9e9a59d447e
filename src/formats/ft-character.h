/* A character to put clips on: a model at rest, from one file or several. */
#pragma once

#include "ft-asset.h"

/* A clip with no frames, and with a skin. The first file has the skeleton, and the others are
 * joined to it by their joints' names. Errors start with a path, and so do its asset's remarks. */
FtClip *ft_character_load(const char *const *paths, GCancellable *cancellable, GError **error);

/* Whether it is a body for Second Life, and so has that world's skeleton. `clip` may be
 * NULL.
 */
gboolean ft_character_is_mesh_body(const FtClip *clip);
