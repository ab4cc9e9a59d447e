/* Replaces a joint's turn or place, over a few frames, with a curve between those on each side. */
#pragma once

#include "ft-excerpt.h"

/* Bridges a run of the rows that `is_bad` flags, by changing only the mover's lowest joint. A run
 * at an end of the excerpt carries on the motion beside it, and comes to rest. */
void ft_bridge_build(FtExcerpt *excerpt, const FtMover *mover, const guint8 *is_bad, FtRun run);
