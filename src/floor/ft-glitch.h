/* Brief tracking errors: frames that no body could have moved through. */
#pragma once

#include "ft-curve.h"
#include "ft-mover.h"

#include <gio/gio.h>

typedef struct {
  FtMover mover;
  FtRun frames;
  /* For a figure that jumps to another place and stays there, how far, in the file's units. The
   * last of its frames is then the first at the new place. Zero for any other glitch. */
  double teleport;
} FtGlitch;

/* FtRun of the clip's frames, in order. Cancelling leaves it unfinished. */
GArray *ft_glitches_find(const FtClip *clip, GCancellable *cancellable);

/* The same for each part of the body: FtGlitch, by first frame. They may overlap. */
GArray *ft_glitches_find_each(const FtClip *clip, GCancellable *cancellable);
