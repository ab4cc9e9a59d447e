/* The selected joint's added rotation, and the shift of a hand or foot. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_POSE_GROUP (ft_pose_group_get_type())
G_DECLARE_FINAL_TYPE(FtPoseGroup, ft_pose_group, FT, POSE_GROUP, AdwPreferencesGroup)

/* Adds the actions win.select-joint, which takes a name or "", and win.reset-pose. */
void ft_pose_group_attach(FtPoseGroup *self, FtWorkspace *workspace);
