/* How a sit position must change, with the lines for AVsitter. It is hidden without a seat or a
 * partner. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_SIT_GROUP (ft_sit_group_get_type())
G_DECLARE_FINAL_TYPE(FtSitGroup, ft_sit_group, FT, SIT_GROUP, AdwPreferencesGroup)

void ft_sit_group_attach(FtSitGroup *self, FtWorkspace *workspace);
