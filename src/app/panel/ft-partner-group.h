/* A second avatar: its clip, and its place. It has the actions partner, partner-file and
 * partner-same. */
#pragma once

#include "ft-workspace.h"

#include <adwaita.h>

#define FT_TYPE_PARTNER_GROUP (ft_partner_group_get_type())
G_DECLARE_FINAL_TYPE(FtPartnerGroup, ft_partner_group, FT, PARTNER_GROUP, AdwPreferencesGroup)

void ft_partner_group_attach(FtPartnerGroup *self, FtWorkspace *workspace);
