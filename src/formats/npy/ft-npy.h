/* Joint positions in a NumPy array, as motion generators write them. */
#pragma once

#include "ft-asset.h"
#include "ft-positions.h"

gboolean ft_npy_probe(const void *start, gsize size);

/* Each sample of a batch is a take, which is fitted with a skeleton when it is chosen. */
FtAsset *ft_npy_read(GInputStream *stream, const char *name, FtWarnings *warnings,
                     GCancellable *cancellable, GError **error);

/* From its header alone; 0 if that cannot be read. */
int ft_npy_count_takes(GInputStream *stream, GCancellable *cancellable);

/* Whether a clip is a take of such a file. */
gboolean ft_npy_is_source_of(const FtClip *clip);

/* The positions that it was fitted to, in the file's unit and axes and the order of FtSmplIndex. */
gboolean ft_npy_get_positions(const FtClip *clip, FtPositions *positions);
