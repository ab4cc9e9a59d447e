/* pybvh's rule can miss a foot for a whole clip: one that creeps or trembles, an ankle that rolls,
 * or both feet in a walk on the spot. The engine's contacts then stand in. */
#pragma once

#include "ft-foot-flags.h"

/* Returns whether it replaced `flags`, which are that rule's. */
gboolean ft_foot_paths_recover_contacts(const FtFootPaths *self, double *flags,
                                        GCancellable *cancellable);
