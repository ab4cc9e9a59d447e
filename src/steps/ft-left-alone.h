/* Keeps the joints that a Second Life clip leaves alone out of what it is retargeted to. */
#pragma once

#include "ft-joint-map.h"

#include <gio/gio.h>

/* A view of `after`, which is `before` retargeted by `map`, with what is left of its .anim. */
FtClip *ft_keep_left_alone(FtClip *before, FtClip *after, const FtJointMap *map,
                           GCancellable *cancellable);
