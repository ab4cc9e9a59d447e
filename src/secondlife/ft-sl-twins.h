/* Mirroring a clip for Second Life, whose files often hold only one side of the body. */
#pragma once

#include "ft-sl-animation.h"

/* A view in which each of Second Life's joints has its twin. Those that it adds are at rest. It is
 * `clip` itself if none was missing. */
FtClip *ft_sl_add_twins(FtClip *clip);

/* An outline with the sides of its tracks, constraints and hand pose swapped. A track stays where
 * `skeleton` has no twin for it. */
FtSlAnimation *ft_sl_animation_new_mirrored(const FtSlAnimation *other, const FtSkeleton *skeleton);

/* Whether a hand pose is of the right hand, and has no left-handed form. */
gboolean ft_sl_hands_lack_twin(int hands);
