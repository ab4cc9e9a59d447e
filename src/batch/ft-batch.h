/* Many clips through a preset, on all cores. Each worker holds one clip at a time. */
#pragma once

#include "ft-claims.h"
#include "ft-preset.h"
#include "ft-result.h"

typedef enum {
  FT_JOB_WAITING,
  FT_JOB_RUNNING,
  FT_JOB_DONE,
  FT_JOB_FAILED,
  FT_JOB_CANCELLED,
} FtJobState;

/* One input at one scale. */
typedef struct {
  FtInput *input;
  FtRecipe *recipe;

  /* These may be read once the state is FT_JOB_DONE or later. Messages start with a file's name. */
  GFile *output; /* NULL if it was never named. */
  char *output_name;
  FtWarnings *warnings;
  GError *error;
  gpointer report; /* From `inspect`; may be stolen. */

  /*< private >*/
  int state;
  guint scale_index;
} FtJob;

typedef struct {
  FtPreset *preset;
  GFile *folder; /* NULL writes nothing. */
  char *folder_name;
  FtReplace replace;
  FtClaims *claims; /* NULL if this batch stands alone. */
  int n_workers;    /* 0 for one a core. */

  /* Optional. Runs on a worker, and returns a new reference to a clip that was just read, with
   * whatever else is known of its file. */
  FtClip *(*recall)(GFile *file, FtClip *clip);
  /* Optional. Runs on a worker while the result is still in memory, and sets the job's `report`.
   * It can fail the job by giving it an error. */
  gpointer (*inspect)(FtJob *job, FtResult *result, gpointer data, GCancellable *cancellable);
  GDestroyNotify free_report;
  /* Optional. Runs on the worker once the job's file is written. */
  void (*written)(const FtJob *job, const FtResult *result);
  /* Optional. Run on the thread of ft_batch_run(): `progress` as inputs end, and `finished` for
   * each job that was not cancelled, in the order of the inputs. */
  void (*progress)(guint n_done, guint n_inputs, gpointer data);
  void (*finished)(FtJob *job, gpointer data);
  gpointer data;
} FtBatchOptions;

typedef struct FtBatch FtBatch;

/* Copies the options. Where two inputs want one output, the first gets it. Does no I/O. */
FtBatch *ft_batch_new(const GPtrArray *inputs, const FtBatchOptions *options);
FtBatch *ft_batch_ref(FtBatch *self);
void ft_batch_unref(FtBatch *self);

guint ft_batch_get_n_jobs(const FtBatch *self);
FtJob *ft_batch_get_job(const FtBatch *self, guint index);

/* Does the jobs that are waiting, and returns when all have ended. */
void ft_batch_run(FtBatch *self, GCancellable *cancellable);

/* Between runs, makes the cancelled jobs wait again. FALSE if there are none. */
gboolean ft_batch_revive(FtBatch *self);

/* From any thread: whether one of the batch's jobs has failed just as its input did at an earlier
 * scale, as when the file cannot be read. */
gboolean ft_batch_repeats_failure(const FtBatch *self, const FtJob *job);

/* From any thread. */
FtJobState ft_job_get_state(const FtJob *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtBatch, ft_batch_unref)
