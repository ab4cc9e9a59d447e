/* The result's skeleton as a searchable tree, from which to select a joint. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_JOINT_PICKER (ft_joint_picker_get_type())
G_DECLARE_FINAL_TYPE(FtJointPicker, ft_joint_picker, FT, JOINT_PICKER, GtkPopover)

void ft_joint_picker_attach(FtJointPicker *self, FtWorkspace *workspace);
