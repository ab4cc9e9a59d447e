/* Priority, loop, ease and hands. They are part of the recipe, so they undo like any edit. */
#pragma once

#include "ft-sl-survey.h"
#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_UPLOAD_SETTINGS_GROUP (ft_upload_settings_group_get_type())
G_DECLARE_FINAL_TYPE(FtUploadSettingsGroup, ft_upload_settings_group, FT, UPLOAD_SETTINGS_GROUP,
                     AdwPreferencesGroup)

void ft_upload_settings_group_attach(FtUploadSettingsGroup *self, FtWorkspace *workspace);

/* Says whether the file will hold the settings, or they are for typing into the upload dialog. */
void ft_upload_settings_group_set_route(FtUploadSettingsGroup *self, FtSlRoute route);
