/* Opening a clip or a project, on a worker. */
#include "ft-document-private.h"
#include "ft-error.h"
#include "ft-project-file.h"

#include <glib/gi18n.h>

typedef struct {
  GFile *file;
  GFile *located; /* In place of the source that a project names, or NULL. */
  FtProject *project;
  FtSource *opened;
  gboolean has_other_source;
} Job;

static void
job_free(gpointer data)
{
  Job *job = data;

  g_object_unref(job->file);
  g_clear_object(&job->located);
  ft_project_unref(job->project);
  g_clear_pointer(&job->opened, ft_source_free);
  g_free(job);
}

static FtSource *
load_project(Job *job, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = ft_file_get_display_name(job->file);
  g_autoptr(FtProjectFile) stored = ft_project_file_load(job->file, name, error);
  g_autoptr(FtWarnings) news = ft_warnings_new();

  if (stored == NULL)
    return NULL;
  if (job->located != NULL)
    g_set_object(&stored->source, job->located);
  if (!g_file_query_exists(stored->source, NULL)) {
    g_autofree char *path = g_file_get_parse_name(stored->source);

    g_set_error(error, FT_ERROR, FT_ERROR_NO_SOURCE,
                _("“%s” was made from %s, which has been moved or deleted."), name, path);
    return NULL;
  }

  FtSource *source = ft_source_load(stored->source, cancellable, error);

  if (source == NULL)
    return NULL;

  g_autoptr(FtClip) as_read = source->clip;

  source->clip = ft_project_file_recall_source(stored, as_read, news);
  job->has_other_source = ft_warnings_have(news, FT_SOURCE_CHANGED);
  ft_project_unref(job->project);
  job->project = ft_project_ref(stored->project);
  return source;
}

static void
open_in_thread(GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  job->opened = ft_file_is_project(job->file) ? load_project(job, cancellable, &error)
                                              : ft_source_load(job->file, cancellable, &error);

  g_autoptr(FtRecipe) plain = ft_recipe_ref(job->project->recipe);

  ft_recipe_set(&plain, "fix", NULL);
  if (job->opened != NULL && ft_source_evaluate(job->opened, plain, cancellable, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

/* The task does not hold the document, or a worker could be the last to let go of it. */
static void
start(GFile *file, FtRecipe *recipe, GFile *located, GTask *task)
{
  g_autoptr(FtRecipe) empty = ft_recipe_new();
  Job job = {g_object_ref(file), located != NULL ? g_object_ref(located) : NULL,
             ft_project_new(recipe != NULL ? recipe : empty)};

  g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
  g_task_run_in_thread(task, open_in_thread);
  g_object_unref(task);
}

void
ft_document_open_async(FtDocument *self, GFile *file, FtRecipe *recipe, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
  start(file, recipe, NULL, g_task_new(NULL, cancellable, callback, data));
}

void
ft_document_locate_async(FtDocument *self, GFile *project, GFile *source, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data)
{
  start(project, NULL, source, g_task_new(NULL, cancellable, callback, data));
}

gboolean
ft_document_open_finish(FtDocument *self, GAsyncResult *result, GError **error)
{
  const Job *job = g_task_get_task_data(G_TASK(result));
  g_autoptr(FtRecipe) empty = ft_recipe_new();

  if (!g_task_propagate_boolean(G_TASK(result), error))
    return FALSE;

  FtRecipe *evaluated = job->opened->evaluation->result->recipe;
  gboolean is_project = ft_file_is_project(job->file);
  g_autoptr(FtProject) first =
      is_project ? ft_project_ref(job->project) : ft_project_new(evaluated);

  self->has_other_source = job->has_other_source;
  ft_document_replace(self, job->opened, first, empty);
  if (is_project) {
    ft_document_mark_saved(self, job->file, first);
    self->saved_is_outdated = job->located != NULL;
    /* Edits that do not apply stay, and this finds the reason. */
    if (!ft_recipe_equal(evaluated, first->recipe))
      ft_document_evaluate(self);
    g_signal_emit_by_name(self, "edited");
  }
  /* No change, unless it did not apply or asks for Fix. */
  ft_document_edit(self, job->project->recipe, FALSE);
  return TRUE;
}
