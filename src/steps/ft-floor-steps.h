/* Whether the steps that work on the floor can apply to a clip. Each answers at once, with an
 * FT_ERROR_CANNOT_APPLY whose message names the cause. */
#pragma once

#include "ft-stage.h"

gboolean ft_offset_can_apply(const FtClip *clip, GError **error);
gboolean ft_lock_feet_can_apply(const FtClip *clip, GError **error);

/* Takes a stage, since Second Life plays a lone frame at a height of its own. */
gboolean ft_ground_can_apply_on(const FtStage *stage, GError **error);
