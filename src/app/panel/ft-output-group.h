/* The format that is written, and how its skeleton is laid out. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_OUTPUT_GROUP (ft_output_group_get_type())
G_DECLARE_FINAL_TYPE(FtOutputGroup, ft_output_group, FT, OUTPUT_GROUP, AdwPreferencesGroup)

void ft_output_group_attach(FtOutputGroup *self, FtWorkspace *workspace);
