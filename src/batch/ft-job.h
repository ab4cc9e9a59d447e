/* The work on one input, private to src/batch. `options` have their claims and pattern. */
#pragma once

#include "ft-batch.h"

void ft_job_init(FtJob *self, FtInput *input, guint scale_index, const FtBatchOptions *options);
void ft_job_clear(FtJob *self, const FtBatchOptions *options);

gboolean ft_job_revive(FtJob *self, const FtBatchOptions *options);

/* Does the waiting jobs of one input, which is read once. */
void ft_jobs_run(FtJob *jobs, guint n_jobs, const FtBatchOptions *options,
                 GCancellable *cancellable);
