#pragma once

#include <adwaita.h>

#define FT_TYPE_APPLICATION (ft_application_get_type())
G_DECLARE_FINAL_TYPE(FtApplication, ft_application, FT, APPLICATION, AdwApplication)

FtApplication *ft_application_new(void);
