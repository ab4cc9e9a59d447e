/* The side panel's Second Life page: what the upload will do, and the settings that go with it. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_UPLOAD_PAGE (ft_upload_page_get_type())
G_DECLARE_FINAL_TYPE(FtUploadPage, ft_upload_page, FT, UPLOAD_PAGE, GtkBox)

void ft_upload_page_attach(FtUploadPage *self, FtWorkspace *workspace);
