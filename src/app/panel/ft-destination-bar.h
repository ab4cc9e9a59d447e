/* Under every page of the panel: where the result is going, and what it comes to. */
#pragma once

#include "ft-workspace.h"

#define FT_TYPE_DESTINATION_BAR (ft_destination_bar_get_type())
G_DECLARE_FINAL_TYPE(FtDestinationBar, ft_destination_bar, FT, DESTINATION_BAR, GtkBox)

/* Adds the action "destination", whose state is a format's name. */
void ft_destination_bar_attach(FtDestinationBar *self, FtWorkspace *workspace);
