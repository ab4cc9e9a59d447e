/* A figure that jumps to another place and stays there cannot be mended by a few frames: it would
 * glide instead. What is wrong is the place of all that follows, so that is moved back. */
#pragma once

#include "ft-glitch.h"

/* A view in which the path carries on through each teleport among `glitches`. Only the figure's
 * place changes, and only in frames that were out of place. */
FtClip *ft_teleports_undo(FtClip *clip, const GArray *glitches);
