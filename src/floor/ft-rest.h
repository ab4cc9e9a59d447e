/* What more than the feet holds a body up, as shown by a part of it that keeps its height. The
 * trace must have feet and frames. */
#pragma once

#include "ft-analysis.h"
#include "ft-trace.h"

/* A seat, knee or back that rests on the ground bears the weight, whatever a foot does meanwhile.
 * This corrects the analysis's `footing` and `on_body` for that. */
void ft_rests_bear_weight(const FtTrace *trace, FtAnalysis *analysis);

/* The feet may leave the floor while the body hangs from a hand, or has sat down on something. */
void ft_rests_mark_held_up(const FtTrace *trace, const guint8 *on_body, guint8 *is_aloft);
