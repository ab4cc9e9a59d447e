/* Chooses among the cuts, and has the commands that make and name them. Hidden until there is one.
 */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_CUT_BUTTON (ft_cut_button_get_type())
G_DECLARE_FINAL_TYPE(FtCutButton, ft_cut_button, FT, CUT_BUTTON, GtkBox)

void ft_cut_button_attach(FtCutButton *self, FtWorkspace *workspace);
