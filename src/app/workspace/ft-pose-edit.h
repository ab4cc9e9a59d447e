/* Correcting a joint in the selection's scope, for the sliders and the picture alike. */
#pragma once

#include "ft-posing.h"
#include "ft-workspace.h"

/* What "rotate" or "move" would change now. Its joint is FT_NO_JOINT if there is nothing to. */
FtPosing ft_workspace_get_posing(FtWorkspace *self, const char *setting);
FtVec3 ft_workspace_get_pose(FtWorkspace *self, FtPosing posing);

/* Stops the playhead where the change will be seen. Call it before ft_workspace_get_posing(). */
void ft_workspace_begin_posing(FtWorkspace *self);

/* One undo step, with the twin too if both sides are on. */
void ft_workspace_pose(FtWorkspace *self, FtPosing posing, FtVec3 amount, gboolean continues);

/* Keys the selected joint as it is at the playhead, which holds it there. */
void ft_workspace_add_key(FtWorkspace *self);
