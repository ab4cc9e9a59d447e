/* Replaces one joint's turn or place, over a few frames, with a curve between those on each side.
 */
#pragma once

#include "ft-glitch.h"

/* How many good frames on each side are of use. */
#define FT_BRIDGE_MARGIN 6

/* A copy of some motion frames. Runs count from its first row. */
typedef struct {
  const FtSkeleton *skeleton;
  double seconds; /* From one row to the next. */
  int n;
  double *rows;
  guint8 *is_glitched; /* By row. */
} FtExcerpt;

/* Whether `mover` jerks far more in `run` than beside it. */
gboolean ft_bridge_is_needed(const FtExcerpt *excerpt, const FtMover *mover, FtRun run);

/* Bridges each run of rows that `is_bad` flags, for a mover of one joint. A run at an end of the
 * excerpt carries on the motion beside it, and comes to rest. */
void ft_bridge_build(FtExcerpt *excerpt, const FtMover *mover, const guint8 *is_bad);
