/* Opening and saving, on workers. */
#include "ft-claims.h"
#include "ft-document-private.h"
#include "ft-output.h"
#include "ft-record.h"
#include "ft-review.h"

typedef struct {
  GFile *file;
  FtRecipe *recipe;
  FtSource *opened; /* What the file now holds, if it is or becomes the source. */

  /* For saving. */
  GFile *source_file;
  FtClip *source;
  const FtFormat *format;
  FtRig2dView view;
  FtWarnings *warnings;
  gboolean is_export;
} FileJob;

static void
file_job_free(gpointer data)
{
  FileJob *job = data;

  g_object_unref(job->file);
  ft_recipe_unref(job->recipe);
  ft_warnings_unref(job->warnings);
  g_clear_pointer(&job->opened, ft_source_free);
  g_clear_object(&job->source_file);
  g_clear_pointer(&job->source, ft_clip_unref);
  g_free(job);
}

static FileJob *
file_job_new(GFile *file, FtRecipe *recipe)
{
  FileJob *job = g_new0(FileJob, 1);

  job->file = g_object_ref(file);
  job->recipe = recipe != NULL ? ft_recipe_ref(recipe) : ft_recipe_new();
  job->warnings = ft_warnings_new();
  return job;
}

static void
end_job(GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error(task, error);
  else
    g_task_return_boolean(task, TRUE);
}

static void
open_in_thread(GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  FileJob *job = data;
  g_autoptr(FtRecipe) plain = ft_recipe_ref(job->recipe);
  GError *error = NULL;

  ft_recipe_set(&plain, "fix", NULL);
  job->opened = ft_source_load(job->file, cancellable, &error);
  if (job->opened != NULL)
    ft_source_evaluate(job->opened, plain, cancellable, &error);
  end_job(task, error);
}

/* The task does not hold the document, or a worker could be the last to let go of it. */
void
ft_document_open_async(FtDocument *self, GFile *file, FtRecipe *recipe, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);

  g_task_set_task_data(task, file_job_new(file, recipe), file_job_free);
  g_task_run_in_thread(task, open_in_thread);
}

gboolean
ft_document_open_finish(FtDocument *self, GAsyncResult *result, GError **error)
{
  const FileJob *job = g_task_get_task_data(G_TASK(result));
  g_autoptr(FtRecipe) empty = ft_recipe_new();

  if (!g_task_propagate_boolean(G_TASK(result), error))
    return FALSE;
  ft_document_replace(self, job->opened, empty);
  /* No change, unless it did not apply or asks for Fix. */
  ft_document_edit(self, job->recipe, FALSE);
  return TRUE;
}

/* Also through links. */
static gboolean
is_same_file(GFile *a, GFile *b)
{
  return g_file_equal(a, b) || ft_files_are_one(a, b);
}

/* With no edits, but all that we know and the file does not state, so that the picture stays. */
static void
reopen(FileJob *job, const FtResult *saved, GError **error)
{
  g_autoptr(GKeyFile) record = ft_record_new(saved);
  g_autoptr(FtRecipe) recipe =
      ft_recipe_select(saved->recipe, (const char *[]){"no-floor", "body", NULL});

  job->opened = ft_source_load(job->file, NULL, error);
  if (job->opened == NULL)
    return;
  if (record != NULL)
    ft_source_apply_record(job->opened, record);
  ft_warnings_clear(job->opened->repairs);
  ft_source_evaluate(job->opened, recipe, NULL, error);
}

/* Of the files that are read, only the source may be replaced. */
static gboolean
approve(FtOutput *output, FtResult *result, GCancellable *cancellable, GError **error)
{
  FileJob *job = output->data;
  g_autoptr(FtClaims) claims = ft_claims_new();

  ft_claims_add_recipe(claims, result->recipe);
  if (!is_same_file(job->file, job->source_file) &&
      !ft_claims_check_file(claims, job->file, NULL, FT_REPLACE_OLD_FILES, error)) {
    g_prefix_error(error, "%s: ", output->name);
    return FALSE;
  }
  ft_review_compare(result, job->recipe, job->warnings, cancellable);
  return TRUE;
}

static void
save_in_thread(GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  FileJob *job = data;
  GError *error = NULL;
  g_autofree char *name = ft_file_get_display_name(job->file);
  gboolean replaces_source = is_same_file(job->file, job->source_file);
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(job->recipe);
  FtOutput output = {job->file, .view = job->view, .name = name, .approve = approve, .data = job};

  ft_recipe_set_format(&recipe, job->format);

  g_autoptr(FtResult) result =
      ft_output_write(&output, job->source, recipe, job->warnings, NULL, &error);

  if (result != NULL)
    ft_record_keep(result, job->warnings, job->file, replaces_source ? NULL : job->source_file);
  if (result != NULL && replaces_source)
    reopen(job, result, &error);
  end_job(task, error);
}

void
ft_document_save_async(FtDocument *self, GFile *file, const FtFormat *format, FtRig2dView view,
                       gboolean is_export, GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail(self->evaluation != NULL);

  FileJob *job = file_job_new(file, ft_document_get_recipe(self));
  GTask *task = g_task_new(NULL, NULL, callback, data);

  job->source_file = g_object_ref(self->file);
  job->source = ft_clip_ref(self->evaluation->loaded);
  job->format = format;
  job->view = view;
  job->is_export = is_export;
  g_task_set_task_data(task, job, file_job_free);

  ft_lane_cancel(self->reloading);
  g_queue_push_tail(&self->saves, task);
  if (self->saves.length == 1)
    g_task_run_in_thread(task, save_in_thread);
}

/* With more edits or saves to come, the old source stays, since they are edits of that one. */
static void
take_saved(FtDocument *self, const FileJob *job)
{
  if (job->opened != NULL && g_queue_is_empty(&self->saves) &&
      ft_recipe_equal(job->recipe, ft_document_get_recipe(self))) {
    FtRecipe *known = job->opened->evaluation->result->recipe;

    ft_document_replace(self, job->opened, known);
    ft_document_mark_saved(self, job->file, known);
    return;
  }
  if (job->opened != NULL)
    ft_document_watch(self, job->opened->stamp);
  if (!job->is_export)
    ft_document_mark_saved(self, job->file, job->recipe);
}

FtWarnings *
ft_document_save_finish(FtDocument *self, GAsyncResult *result, GError **error)
{
  g_autoptr(GTask) task = g_queue_pop_head(&self->saves);
  const FileJob *job = g_task_get_task_data(task);

  g_assert(task == G_TASK(result));
  if (!g_queue_is_empty(&self->saves))
    g_task_run_in_thread(g_queue_peek_head(&self->saves), save_in_thread);
  ft_document_check_disk(self);
  if (!g_task_propagate_boolean(task, error))
    return NULL;

  /* Another file may have been opened meanwhile. */
  if (job->source == self->evaluation->loaded)
    take_saved(self, job);
  return ft_warnings_ref(job->warnings);
}
