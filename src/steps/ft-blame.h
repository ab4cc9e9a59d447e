/* Which joints are at fault in a glitch. It is found by its largest leaps, but other joints may
 * have gone wrong with those, or have caused them. */
#pragma once

#include "ft-excerpt.h"

typedef enum {
  FT_BLAME_NONE,
  FT_BLAME_OWN,
  /* It only turns against a joint above that is at fault, and is sound as the world sees it. */
  FT_BLAME_COUNTERS,
} FtBlame;

/* An FtBlame for each row, joint after joint; free it with g_free(). `per_unit` is as in FtMover.
 */
guint8 *ft_blame_find(const FtExcerpt *excerpt, FtChannelKind kind, double per_unit);
