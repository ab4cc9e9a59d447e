/* Second Life's avatar, which plays a clip as the viewer does. */
#pragma once

#include "ft-body.h"

extern const FtBody ft_sl_body;

/* The body that a clip was made for, going by its names and unit. */
const FtBody *ft_body_for_clip(const FtClip *clip);
