/* A dataset being written: clips go in one by one, and what describes them all comes last. No
 * error here names the file. */
#pragma once

#include "ft-features.h"

typedef struct FtDatasetFile FtDatasetFile;

FtDatasetFile *ft_dataset_file_open(GFile *file, const FtStoreFormat *format,
                                    const FtDatasetOptions *options, GError **error);

/* Discards what was not finished. */
void ft_dataset_file_free(FtDatasetFile *self);

/* `name` must outlive the file. */
gboolean ft_dataset_file_add(FtDatasetFile *self, const char *name, gint64 label,
                             const FtFeatures *features, GError **error);

/* `classes` is NULL for a set without labels. */
gboolean ft_dataset_file_finish(FtDatasetFile *self, const char *skeleton_info,
                                const char *uniformity, const GPtrArray *classes, GError **error);
