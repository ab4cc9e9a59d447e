/* What VRM adds to glTF: names for the bones of a person. */
#pragma once

#include "ft-bone.h"

#include <json-glib/json-glib.h>

/* That of VRM 0, VRM 1 or VRMA; else NULL. */
JsonObject *ft_vrm_find_extension(JsonObject *root);

/* As VRM 1 spells it. Our chest is its "upperChest" where there is one, and else its "chest". */
char *ft_vrm_name_bone(FtBone bone);
