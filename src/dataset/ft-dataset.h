/* Many clips into one training set. They stream through a batch's workers and into the file in
 * order, so memory holds only a few at a time. */
#pragma once

#include "ft-audit.h"
#include "ft-batch.h"

typedef struct FtDataset FtDataset;

typedef struct {
  guint n_clips;
  guint64 n_frames;
  guint n_skipped;  /* Could not be read or edited. */
  guint n_left_out; /* Failed `check`. Each is a job that is done, with a warning. */
  GArray *notes;    /* Of FtNote. */
} FtDatasetSummary;

/* Of `batch`, the workers, the callbacks and the preset's recipe at its first scale are used.
 * `finished` hears of clips that fit, or are skipped or left out, and harmonising makes `progress`
 * run twice. Copies the options. Does no I/O. */
FtDataset *ft_dataset_new(const GPtrArray *inputs, const FtDatasetOptions *options,
                          const FtBatchOptions *batch);
void ft_dataset_free(FtDataset *self);

/* To watch its jobs, one for each input that is selected. */
FtBatch *ft_dataset_get_batch(const FtDataset *self);

/* Call it once. The ending of `name` picks the format. After a failure, whose message names a
 * file, `file` is as it was. */
gboolean ft_dataset_write(FtDataset *self, GFile *file, const char *name, GCancellable *cancellable,
                          GError **error);

/* After a failure, the GError of each input that could not go into the set; there may be none. */
const GPtrArray *ft_dataset_get_misfits(const FtDataset *self);

/* After a success. */
const FtDatasetSummary *ft_dataset_get_summary(const FtDataset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtDataset, ft_dataset_free)
