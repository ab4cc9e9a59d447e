/* The pose that a skin was bound in. A file's nodes are often stored in another. */
#pragma once

#include "ft-model.h"

/* Sets each node's rest transform from the binds. Then it brings all meshes into that one world,
 * where they share their binds and have normals. No vertex moves in any pose. FALSE if a number
 * would be out of all range. */
gboolean ft_model_find_bind_pose(FtModel *model);
