/* Works out what each joint of a rig is, from names where they help and from its build. */
#pragma once

#include "ft-roles.h"

/* `world` is any pose of the rig. `travel` is how far each joint's own position channels move it
 * during the clip. `stated` is the joint of each bone, or NULL to have them found too. */
FtRoles *ft_roles_find(const FtSkeleton *skeleton, const FtTransform *world, const double *travel,
                       const int *stated);
