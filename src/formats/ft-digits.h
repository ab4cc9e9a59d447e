/* Files are written to so many decimals, so their lengths lie on a grid. Resizing a skeleton
 * resizes the grid too: after 0.3, every offset is a multiple of three in its last place. */
#pragma once

#include "ft-skeleton.h"

typedef enum { FT_DIGITS_DENY, FT_DIGITS_ARE_SILENT, FT_DIGITS_CONFIRM } FtDigitsSay;

/* Whether the offsets are those of another file times `size`, rather than times `known_size`. */
FtDigitsSay ft_digits_tell_size(const FtSkeleton *skeleton, double size, double known_size);
