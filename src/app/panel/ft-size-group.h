/* The side panel's scale and avatar size. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_SIZE_GROUP (ft_size_group_get_type())
G_DECLARE_FINAL_TYPE(FtSizeGroup, ft_size_group, FT, SIZE_GROUP, AdwPreferencesGroup)

void ft_size_group_attach(FtSizeGroup *self, FtWorkspace *workspace);
