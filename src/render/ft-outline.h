/* A model with few triangles, which is enough for its shadow. */
#pragma once

#include "ft-model.h"

/* Of guint32: triangles of the model's own vertices. Those that lie near each other and mostly
 * follow the same bind have become one. */
GArray *ft_outline_new(const FtModel *model);
