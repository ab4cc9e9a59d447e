/* Saving, on workers: the result, the project, or all its cuts. */
#include "ft-claims.h"
#include "ft-document-private.h"
#include "ft-export-all.h"
#include "ft-inputs.h"
#include "ft-output.h"
#include "ft-project-file.h"
#include "ft-readers.h"
#include "ft-record.h"
#include "ft-review.h"

typedef struct FileJob FileJob;

struct FileJob {
  void (*write)(FileJob *job, GError **error);
  GFile *file;
  FtProject *project;
  GFile *source_file;
  FtStamp source_stamp;
  FtClip *source;
  FtWarnings *warnings;

  const FtFormat *format;
  FtRig2dView view;
  gboolean is_export;
  gboolean is_of_project; /* Which would not outlast the loss of its source. */
  FtSource *opened;       /* What the file now holds, if it is the source. */
};

static void
file_job_free(gpointer data)
{
  FileJob *job = data;

  g_object_unref(job->file);
  ft_project_unref(job->project);
  g_object_unref(job->source_file);
  ft_clip_unref(job->source);
  ft_warnings_unref(job->warnings);
  g_clear_pointer(&job->opened, ft_source_free);
  g_free(job);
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
  FtClaims *claims = output->claims;

  ft_claims_add_recipe(claims, result->recipe);
  if (job->is_of_project)
    ft_claims_add_read(claims, g_file_peek_path(job->source_file));
  if ((job->is_of_project || !is_same_file(job->file, job->source_file)) &&
      !ft_claims_check_file(claims, job->file, NULL, FT_REPLACE_OLD_FILES, error)) {
    g_prefix_error(error, "%s: ", output->name);
    return FALSE;
  }
  ft_review_compare(result, job->project->recipe, job->warnings, cancellable);
  return TRUE;
}

static void
write_result(FileJob *job, GError **error)
{
  g_autofree char *name = ft_file_get_display_name(job->file);
  gboolean replaces_source = is_same_file(job->file, job->source_file);
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(job->project->recipe);
  g_autoptr(FtClaims) claims = ft_claims_new();
  FtOutput output = {job->file,          .view = job->view, .name = name,
                     .approve = approve, .data = job,       .claims = claims};

  ft_recipe_set_format(&recipe, job->format);

  g_autoptr(FtResult) result =
      ft_output_write(&output, job->source, recipe, job->warnings, NULL, error);

  if (result != NULL)
    ft_record_keep(result, job->warnings, job->file, replaces_source ? NULL : job->source_file);
  if (result != NULL && replaces_source)
    reopen(job, result, error);
}

static void
write_project(FileJob *job, GError **error)
{
  g_autofree char *name = ft_file_get_display_name(job->file);
  g_autoptr(FtProjectFile) stored = ft_project_file_new(job->project, job->source_file);

  /* Any other version on the disk is not what the edits were made on. */
  if (ft_stamp_equal(job->source_stamp, ft_file_get_stamp(job->source_file)))
    ft_project_file_note_source(stored, job->source);
  ft_project_file_save(stored, job->file, name, error);
}

static void
write_cuts(FileJob *job, GError **error)
{
  ft_export_all(job->project, job->source_file, job->source, job->file, job->format, job->warnings,
                error);
}

static void
save_in_thread(GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  FileJob *job = data;
  GError *error = NULL;

  job->write(job, &error);
  if (error != NULL)
    g_task_return_error(task, error);
  else
    g_task_return_boolean(task, TRUE);
}

/* The task does not hold the document, or a worker could be the last to let go of it. */
static void
start(FtDocument *self, FileJob job, GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail(self->evaluation != NULL);

  GTask *task = g_task_new(NULL, NULL, callback, data);

  g_object_ref(job.file);
  job.project = ft_project_ref(ft_document_get_project(self));
  job.source_file = g_object_ref(self->file);
  job.source_stamp = self->stamp;
  job.source = ft_clip_ref(self->evaluation->loaded);
  job.warnings = ft_warnings_new();
  job.is_of_project = ft_document_is_project(self);
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), file_job_free);
  ft_lane_cancel(self->reloading);
  g_queue_push_tail(&self->saves, task);
  if (self->saves.length == 1)
    g_task_run_in_thread(task, save_in_thread);
}

void
ft_document_save_async(FtDocument *self, GFile *file, const FtFormat *format, FtRig2dView view,
                       gboolean is_export, GAsyncReadyCallback callback, gpointer data)
{
  start(self, (FileJob){write_result, file, .format = format, .view = view, .is_export = is_export},
        callback, data);
}

void
ft_document_save_project_async(FtDocument *self, GFile *file, GAsyncReadyCallback callback,
                               gpointer data)
{
  start(self, (FileJob){write_project, file}, callback, data);
}

void
ft_document_export_all_async(FtDocument *self, GFile *target, const FtFormat *combined,
                             GAsyncReadyCallback callback, gpointer data)
{
  start(self, (FileJob){write_cuts, target, .format = combined, .is_export = TRUE}, callback, data);
}

GStrv
ft_document_list_replaced(FtDocument *self, GFile *folder)
{
  return ft_export_all_list_replaced(ft_document_get_project(self), self->file,
                                     self->evaluation->loaded, folder);
}

/* With more edits or saves to come, the old source stays, since they are edits of that one. */
static void
take_saved(FtDocument *self, const FileJob *job)
{
  if (job->opened != NULL && g_queue_is_empty(&self->saves) &&
      ft_project_equal(job->project, ft_document_get_project(self))) {
    FtRecipe *known = job->opened->evaluation->result->recipe;
    g_autoptr(FtProject) fresh = ft_project_new(known);

    ft_document_replace(self, job->opened, fresh, known);
    ft_document_mark_saved(self, job->file, fresh);
    return;
  }
  if (job->opened != NULL)
    ft_document_watch(self, job->opened->stamp);
  if (job->write == write_project || (!job->is_export && !self->saves_project)) {
    ft_document_mark_saved(self, job->file, job->project);
  } else if (job->write == write_result && ft_format_for_input(job->format->ending) != NULL) {
    g_clear_pointer(&self->exported_recipe, ft_recipe_unref);
    self->exported_recipe = ft_recipe_ref(job->project->recipe);
    g_signal_emit_by_name(self, "edited");
  }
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
