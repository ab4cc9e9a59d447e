/* What would be wrong with a file, found before it is written. Both are for a worker. */
#pragma once

#include "ft-result.h"

/* The code of the warning that a file would not stand as the picture does. */
#define FT_STANDS_OTHERWISE "stands-otherwise"

/* Warns if `exported` is off the floor, and differently from what `shown` makes of its source. */
void ft_review_compare(FtResult *exported, FtRecipe *shown, FtWarnings *warnings,
                       GCancellable *cancellable);

/* That, and all that writing the file would warn of. NULL if the recipe does not apply. */
FtWarnings *ft_review_export(FtClip *source, FtRecipe *shown, const FtFormat *format,
                             GCancellable *cancellable, GError **error);
