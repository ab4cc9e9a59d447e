/* The side panel's choice of a character to put the clip on. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_CHARACTER_GROUP (ft_character_group_get_type())
G_DECLARE_FINAL_TYPE(FtCharacterGroup, ft_character_group, FT, CHARACTER_GROUP, AdwPreferencesGroup)

void ft_character_group_attach(FtCharacterGroup *self, FtWorkspace *workspace);
