/* The side panel's page of clean-up edits. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_CLEAN_UP_PAGE (ft_clean_up_page_get_type())
G_DECLARE_FINAL_TYPE(FtCleanUpPage, ft_clean_up_page, FT, CLEAN_UP_PAGE, GtkBox)

/* Also gives the window the page's actions. */
void ft_clean_up_page_attach(FtCleanUpPage *self, FtWorkspace *workspace);
