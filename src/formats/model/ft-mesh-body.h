/* Bodies in several files, and bodies for Second Life. */
#pragma once

#include "ft-reading.h"

/* Second Life ignores the nodes of a mesh, and binds it to its own skeleton by name. This does the
 * same to a model whose skin mostly hangs on such names, and leaves any other alone. */
gboolean ft_model_fit_to_second_life(FtReading *reading);

/* Such a model on ft_sl_get_rig(). */
FtSkin *ft_mesh_body_new_skin(FtModel *model);

/* Adds the skin of `part` to a model that is not shared yet, joining their nodes by name. FALSE if
 * too few names match. */
gboolean ft_model_add_part(FtModel *self, const FtModel *part);
