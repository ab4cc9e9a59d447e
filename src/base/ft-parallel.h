/* A loop on all cores. It is cut up in the same way however many there are. */
#pragma once

#include <gio/gio.h>

/* Does the items from `first` up to `end`, beside calls for other items. */
typedef void FtRangeFunc(int first, int end, gpointer data);

/* Each call gets `grain` of the `n` items, or what is left. FALSE if it was cancelled. */
gboolean ft_parallel_for(int n, int grain, FtRangeFunc *func, gpointer data,
                         GCancellable *cancellable);
