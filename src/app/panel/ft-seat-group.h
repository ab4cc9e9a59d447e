/* The seat that an avatar sits on, its shoes and its hover. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_SEAT_GROUP (ft_seat_group_get_type())
G_DECLARE_FINAL_TYPE(FtSeatGroup, ft_seat_group, FT, SEAT_GROUP, AdwPreferencesGroup)

void ft_seat_group_attach(FtSeatGroup *self, FtWorkspace *workspace);
