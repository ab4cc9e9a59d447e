/* The clip that is joined on, and its cross-fade. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_JOIN_GROUP (ft_join_group_get_type())
G_DECLARE_FINAL_TYPE(FtJoinGroup, ft_join_group, FT, JOIN_GROUP, AdwPreferencesGroup)

/* Adds the actions win.join, which asks for a file, and win.join-file, which takes a path or "". */
void ft_join_group_attach(FtJoinGroup *self, FtWorkspace *workspace);
