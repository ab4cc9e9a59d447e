/* The same motion on a skeleton without rest rotations, for BVH and all else that has no bone axes.
 * Every joint and tip is where it was, and a row of zero angles is still the rest pose. */
#pragma once

#include "ft-clip.h"

#include <gio/gio.h>

/* Both give `clip` itself if it has no rest rotations. A view's angles are the nearest to zero in
 * each frame; a stored clip's run on from frame to frame, as a file's should. */
FtClip *ft_clip_new_aligned(FtClip *clip);
FtClip *ft_clip_store_aligned(FtClip *clip, GCancellable *cancellable, GError **error);

/* A view like that, whose row of zero angles has the rotations of a world pose instead. */
FtClip *ft_clip_new_rebased(FtClip *clip, const FtTransform *world);
