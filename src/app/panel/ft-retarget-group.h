/* The side panel's choice of a skeleton to move the clip to, and of a reference frame. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_RETARGET_GROUP (ft_retarget_group_get_type())
G_DECLARE_FINAL_TYPE(FtRetargetGroup, ft_retarget_group, FT, RETARGET_GROUP, AdwPreferencesGroup)

void ft_retarget_group_attach(FtRetargetGroup *self, FtWorkspace *workspace);
