/* The selected joint's added rotation, and the shift of a hand, a foot or the hips. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_POSE_GROUP (ft_pose_group_get_type())
G_DECLARE_FINAL_TYPE(FtPoseGroup, ft_pose_group, FT, POSE_GROUP, AdwPreferencesGroup)

/* Adds the actions for posing, among them win.select-joint, which takes a name or "". */
void ft_pose_group_attach(FtPoseGroup *self, FtWorkspace *workspace);
