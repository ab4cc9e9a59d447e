/* Brief tracking errors: frames that no body could have moved through. */
#pragma once

#include "ft-clip.h"
#include "ft-curve.h"

#include <gio/gio.h>

/* FtRun of the clip's frames, in order. Cancelling leaves it unfinished. */
GArray *ft_glitches_find(const FtClip *clip, GCancellable *cancellable);
