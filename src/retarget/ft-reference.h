/* Puts a standing reference frame in front of the motion. */
#pragma once

#include "ft-stage.h"

/* `clip`, which has frames but no reference frame, behind one that stands where the motion starts.
 * `model` has the same skeleton, and shows how it stands. */
FtClip *ft_add_reference(FtClip *clip, FtClip *model, const FtBody *body);
