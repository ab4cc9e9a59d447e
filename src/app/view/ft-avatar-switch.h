/* Chooses which avatar of a couple is edited, and shows how each stands. It has the action
 * "avatar". */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_AVATAR_SWITCH (ft_avatar_switch_get_type())
G_DECLARE_FINAL_TYPE(FtAvatarSwitch, ft_avatar_switch, FT, AVATAR_SWITCH, GtkBox)

void ft_avatar_switch_attach(FtAvatarSwitch *self, FtWorkspace *workspace);
