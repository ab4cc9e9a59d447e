/* Clips that have lost the motion of their hips, and hang from them. */
#pragma once

#include "ft-trace.h"

/* Hips that were put somewhere for a sit, and stay there, are not pinned. Nor are those of a figure
 * that keeps still, unless they are left at the origin. */
gboolean ft_hips_are_pinned(const FtTrace *trace);

/* Pinned hips never fall, so a run's flights are told by the feet alone. */
void ft_pinned_mark_strides(const FtTrace *trace, guint8 *in_flight);
