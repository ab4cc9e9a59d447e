/* The queue's other target: one file of everything that it lists, a training set or animations. */
#pragma once

#include "ft-dataset.h"

/* `options` point to nothing, so that they can be copied. */
typedef struct {
  FtDatasetOptions options;
  char *name;        /* Of the file, in the output folder. */
  gboolean combines; /* It is no training set, but the preset's format; see ft_combine(). */
} FtQueueTarget;

/* How it went, in words for the window. */
typedef struct {
  char *headline;
  char *details; /* The cause of a failure, or the set's warnings; may be empty. */
  gboolean is_written;
  gboolean is_existing; /* Only an existing file was in the way. */
} FtQueueOutcome;

/* Runs `task` in a thread, on the clips of `items`, and gives each of those a row that follows its
 * job. */
void ft_queue_dataset_start(GTask *task, GListStore *items, const FtQueueTarget *target,
                            const FtBatchOptions *options);

/* NULL if it was cancelled. Unless the set was written, the rows go back to waiting. */
FtQueueOutcome *ft_queue_dataset_finish(GTask *task, GListStore *items);
void ft_queue_outcome_free(FtQueueOutcome *self);
