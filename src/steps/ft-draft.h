/* Stand-ins for steps that read a whole clip, made from what those steps did the last time. They
 * cost the same on any length of clip, and keep the picture close to the result during a drag.
 * Frames are matched by the source frame that they show. Never for measuring or saving. */
#pragma once

#include "ft-clip.h"

#include <gio/gio.h>

/* `clip`, changed as `before` was to give `after`, with lengths in proportion to its size. It is
 * left as it is if their channels differ. */
FtClip *ft_draft_repeat_change(FtClip *clip, FtClip *before, FtClip *after);

/* The poses of `after`, in the frames of `clip`. */
FtClip *ft_draft_reuse_poses(FtClip *clip, FtClip *after);

/* For when only the exact result will do. The error is not for people. */
void ft_draft_refuse(GError **error);
