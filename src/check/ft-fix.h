/* The remedy for a floor verdict, as one change to its recipe. */
#pragma once

#include "ft-verdict.h"

/* Whether there is a fault and a way to mend it. Answers at once. */
gboolean ft_fix_exists(const FtVerdict *verdict);

/* A sentence saying what the fix will do, or why there is none; NULL without a fault. */
char *ft_fix_describe(const FtVerdict *verdict);

/* The verdict's recipe with the size that the clip was made for, if that explains the fault; the
 * scale that fits the avatar, if sizes differ; and grounding, if a fault remains. `source` is the
 * clip as loaded. This measures the whole clip, so it belongs on a worker thread. */
FtRecipe *ft_fix_floor(FtClip *source, const FtVerdict *verdict, GCancellable *cancellable,
                       GError **error);
