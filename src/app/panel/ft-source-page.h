/* The side panel's page of what was detected in the file and repaired, with the overrides. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_SOURCE_PAGE (ft_source_page_get_type())
G_DECLARE_FINAL_TYPE(FtSourcePage, ft_source_page, FT, SOURCE_PAGE, GtkBox)

void ft_source_page_attach(FtSourcePage *self, FtWorkspace *workspace);
