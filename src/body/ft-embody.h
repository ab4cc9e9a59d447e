/* For files that bring their own figure to the screen, and so must hold the avatar itself. */
#pragma once

#include "ft-stage.h"

/* What the stage shows, as a clip that needs no avatar: it has the body's bones at the avatar's
 * size, and its floor at height 0. Unit, axes, frames and joint names stay the clip's. Limbs that
 * the clip lacks come under the body's own names. */
FtClip *ft_stage_embody(FtStage *stage);
