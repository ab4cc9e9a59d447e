/* The side panel's height, grounding and foot lock. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_FLOOR_GROUP (ft_floor_group_get_type())
G_DECLARE_FINAL_TYPE(FtFloorGroup, ft_floor_group, FT, FLOOR_GROUP, AdwPreferencesGroup)

void ft_floor_group_attach(FtFloorGroup *self, FtWorkspace *workspace);
