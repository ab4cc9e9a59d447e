/* The side panel's frame rate and trim. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_TIMING_GROUP (ft_timing_group_get_type())
G_DECLARE_FINAL_TYPE(FtTimingGroup, ft_timing_group, FT, TIMING_GROUP, AdwPreferencesGroup)

void ft_timing_group_attach(FtTimingGroup *self, FtWorkspace *workspace);
