/* The choice among a file's takes, which shows only where there are several. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_TAKE_BUTTON (ft_take_button_get_type())
G_DECLARE_FINAL_TYPE(FtTakeButton, ft_take_button, FT, TAKE_BUTTON, AdwBin)

void ft_take_button_attach(FtTakeButton *self, FtWorkspace *workspace);
