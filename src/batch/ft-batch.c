#include "ft-batch.h"

#include "ft-job.h"
#include "ft-name-pattern.h"
#include "ft-recipe-files.h"

/* A report that waits for its turn may hold a clip, so only so many may gather behind a slow one.
 */
#define MAX_AHEAD_PER_WORKER 3U

struct FtBatch {
  FtBatchOptions options;
  FtJob *jobs; /* By input, then by scale. */
  guint n_inputs;
  guint n_scales;
};

typedef struct {
  FtBatch *batch;
  GAsyncQueue *ended;
  GCancellable *cancellable;
} Run;

static void
copy_options(FtBatchOptions *copy, const FtBatchOptions *options)
{
  FtPreset *preset = ft_preset_copy(options->preset);

  g_free(preset->pattern);
  preset->pattern = ft_name_pattern_complete(options->preset->pattern, preset->scales->len);

  *copy = *options;
  copy->preset = preset;
  copy->folder = options->folder != NULL ? g_object_ref(options->folder) : NULL;
  copy->folder_name = g_strdup(options->folder_name);
  copy->claims = options->claims != NULL ? ft_claims_ref(options->claims) : ft_claims_new();
  if (copy->n_workers == 0)
    copy->n_workers = (int)g_get_num_processors();
}

FtBatch *
ft_batch_new(const GPtrArray *inputs, const FtBatchOptions *options)
{
  FtBatch *self = g_atomic_rc_box_new0(FtBatch);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_file_hash, (GEqualFunc)g_file_equal);

  copy_options(&self->options, options);
  self->n_scales = options->preset->scales->len;
  self->jobs = g_new0(FtJob, (gsize)inputs->len * self->n_scales);
  for (guint i = 0; i < inputs->len; i++) {
    FtInput *input = inputs->pdata[i];

    /* A file named twice, or by itself and through its folder, is written once. */
    if (options->folder != NULL && input->cut == NULL && !g_hash_table_add(seen, input->file))
      continue;
    ft_claims_add_source(self->options.claims, input);
    for (guint scale = 0; scale < self->n_scales; scale++)
      ft_job_init(ft_batch_get_job(self, ft_batch_get_n_jobs(self) + scale), input, scale,
                  &self->options);
    self->n_inputs++;
  }
  return self;
}

FtBatch *
ft_batch_ref(FtBatch *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtBatch *self = data;

  for (guint i = 0; i < ft_batch_get_n_jobs(self); i++)
    ft_job_clear(&self->jobs[i], &self->options);
  g_free(self->jobs);
  ft_preset_free(self->options.preset);
  g_clear_object(&self->options.folder);
  g_free(self->options.folder_name);
  ft_claims_unref(self->options.claims);
}

void
ft_batch_unref(FtBatch *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

guint
ft_batch_get_n_jobs(const FtBatch *self)
{
  return self->n_inputs * self->n_scales;
}

FtJob *
ft_batch_get_job(const FtBatch *self, guint index)
{
  return &self->jobs[index];
}

static void
work(gpointer first_job, gpointer data)
{
  const Run *run = data;

  ft_jobs_run(first_job, run->batch->n_scales, &run->batch->options, run->cancellable);
  g_async_queue_push(run->ended, first_job);
}

/* Returns the first job from `next` on that has not ended. */
static guint
report_in_order(FtBatch *self, guint next)
{
  for (; next < ft_batch_get_n_jobs(self); next++) {
    FtJobState state = ft_job_get_state(&self->jobs[next]);

    if (state < FT_JOB_DONE)
      break;
    if (state != FT_JOB_CANCELLED && self->options.finished != NULL)
      self->options.finished(&self->jobs[next], self->options.data);
  }
  return next;
}

void
ft_batch_run(FtBatch *self, GCancellable *cancellable)
{
  const FtBatchOptions *options = &self->options;
  g_autoptr(GAsyncQueue) ended = g_async_queue_new();
  Run run = {self, ended, cancellable};
  GThreadPool *workers = g_thread_pool_new(work, &run, options->n_workers, FALSE, NULL);
  gboolean reports_wait = options->inspect != NULL && options->finished != NULL;
  guint max_ahead = reports_wait ? MAX_AHEAD_PER_WORKER * options->n_workers : self->n_inputs;
  guint n_started = 0;
  guint n_reported = 0;

  ft_claims_add_preset(options->claims, options->preset);
  /* The recipe may come from an editor, or this may be the batch's second run. */
  ft_recipe_drop_stale_files(&options->preset->recipe);
  /* Once for all jobs. If it fails, each of them will say why. */
  ft_recipe_load_files(&options->preset->recipe, cancellable, NULL);
  for (guint n_done = 0; n_done < self->n_inputs; n_done++) {
    if (options->progress != NULL)
      options->progress(n_done, self->n_inputs, options->data);
    for (; n_started < MIN(self->n_inputs, n_reported / self->n_scales + max_ahead); n_started++)
      g_thread_pool_push(workers, ft_batch_get_job(self, n_started * self->n_scales), NULL);
    g_async_queue_pop(ended);
    n_reported = report_in_order(self, n_reported);
  }
  g_thread_pool_free(workers, FALSE, TRUE);
}

static const char *
get_failure(const FtJob *job)
{
  if (job->input->error != NULL)
    return job->input->error->message;
  return ft_job_get_state(job) == FT_JOB_FAILED ? job->error->message : NULL;
}

gboolean
ft_batch_repeats_failure(const FtBatch *self, const FtJob *job)
{
  const char *failure = get_failure(job);

  for (const FtJob *other = job - (job - self->jobs) % self->n_scales; other < job; other++) {
    if (failure != NULL && g_strcmp0(get_failure(other), failure) == 0)
      return TRUE;
  }
  return FALSE;
}

gboolean
ft_batch_revive(FtBatch *self)
{
  gboolean has_work = FALSE;

  for (guint i = 0; i < ft_batch_get_n_jobs(self); i++)
    has_work |= ft_job_revive(&self->jobs[i], &self->options);
  return has_work;
}
