/* Which joints an upload animates, and what it is played over. It has the action "joints". */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_JOINTS_GROUP (ft_joints_group_get_type())
G_DECLARE_FINAL_TYPE(FtJointsGroup, ft_joints_group, FT, JOINTS_GROUP, AdwPreferencesGroup)

void ft_joints_group_attach(FtJointsGroup *self, FtWorkspace *workspace);
