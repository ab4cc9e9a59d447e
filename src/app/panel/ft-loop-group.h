/* The seam, the search for a loop, and closing it. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_LOOP_GROUP (ft_loop_group_get_type())
G_DECLARE_FINAL_TYPE(FtLoopGroup, ft_loop_group, FT, LOOP_GROUP, AdwPreferencesGroup)

/* Adds the action win.find-loop, which cancels a search that is under way. */
void ft_loop_group_attach(FtLoopGroup *self, FtWorkspace *workspace);
