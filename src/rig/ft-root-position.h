/* Whether a root's position channels replace its offset or add to it. Programs write both, and a
 * file does not say which. */
#pragma once

#include "ft-glimpse.h"

/* In legs. A root that adds has its offset where the hips stand; one that does not may have any. */
#define FT_LEAST_STANDING_HEIGHT 0.7

/* Whether adding is what puts the body on the floor, however the clip is read at present. */
gboolean ft_root_seems_to_add(const FtGlimpse *glimpse, FtUp up);

/* The same numbers in the other reading, or `clip` itself if it is read so already. */
FtClip *ft_root_read_as(FtClip *clip, gboolean adds);

/* The same motion in the numbers of `skeleton`, which differs from the clip's own only in its
 * roots' offsets and in whether they add. */
FtClip *ft_root_respell(FtClip *clip, FtSkeleton *skeleton);

/* Whether the two readings differ at all. */
gboolean ft_root_is_ambiguous(const FtSkeleton *skeleton);

/* The same motion with the roots' offsets at zero, which every program reads alike. */
FtClip *ft_root_zero_offsets(FtClip *clip);
