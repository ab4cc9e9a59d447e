#include "ft-queue-dataset.h"

#include "ft-atomic-file.h"
#include "ft-explain.h"
#include "ft-queue-item.h"

#include <glib/gi18n.h>

typedef struct {
  FtDataset *dataset;
  GFile *folder;
  char *name;
  gboolean replaces;
  GError *error;
} Work;

static void
free_work(gpointer data)
{
  Work *self = data;

  ft_dataset_free(self->dataset);
  g_object_unref(self->folder);
  g_free(self->name);
  g_clear_error(&self->error);
  g_free(self);
}

static void
write_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *self = data;
  g_autoptr(GFile) file = g_file_get_child(self->folder, self->name);

  if (!g_file_make_directory_with_parents(self->folder, cancellable, &self->error) &&
      g_error_matches(self->error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_clear_error(&self->error);
  if (self->error == NULL && !self->replaces && g_file_query_exists(file, cancellable))
    self->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_EXISTS, _("the file exists"));
  ft_file_error_reword(&self->error, self->name);
  if (self->error == NULL)
    ft_dataset_write(self->dataset, file, self->name, cancellable, &self->error);
  g_task_return_boolean(task, TRUE);
}

static void
replace_items(GListStore *items, GPtrArray *others)
{
  g_list_store_splice(items, 0, g_list_model_get_n_items(G_LIST_MODEL(items)), others->pdata,
                      others->len);
}

void
ft_queue_dataset_start(GTask *task, GListStore *items, const FtQueueTarget *target,
                       const FtBatchOptions *options)
{
  g_autoptr(GPtrArray) inputs = ft_inputs_new();
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_object_unref);
  FtBatchOptions judged = *options;
  Work *self = g_new(Work, 1);

  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(items)); i++) {
    g_autoptr(FtQueueItem) item = g_list_model_get_item(G_LIST_MODEL(items), i);

    g_ptr_array_add(inputs, ft_input_ref(ft_queue_item_get_input(item)));
  }
  *self = (Work){ft_dataset_new(inputs, &target->options, &judged), g_object_ref(options->folder),
                 g_strdup(target->name), options->replace != FT_REPLACE_NOTHING};

  FtBatch *batch = ft_dataset_get_batch(self->dataset);

  for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++)
    g_ptr_array_add(rows, ft_queue_item_new_for_job(batch, i));
  replace_items(items, rows);
  g_task_set_task_data(task, self, free_work);
  g_task_run_in_thread(task, write_in_thread);
}

/* A row that failed stays, to show which clip it was. */
static void
reset_rows(GListStore *items)
{
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(items)); i++) {
    g_autoptr(FtQueueItem) item = g_list_model_get_item(G_LIST_MODEL(items), i);

    g_ptr_array_add(rows, ft_queue_item_refresh(item) == FT_JOB_FAILED
                              ? g_object_ref(item)
                              : ft_queue_item_new(ft_queue_item_get_input(item)));
  }
  replace_items(items, rows);
}

static char *
list_notes(const GArray *notes)
{
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < notes->len; i++) {
    g_autofree char *sentence = ft_make_sentence(g_array_index(notes, FtNote, i).text);

    g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", sentence);
  }
  return g_string_free(text, FALSE);
}

FtQueueOutcome *
ft_queue_dataset_finish(GTask *task, GListStore *items)
{
  const Work *work = g_task_get_task_data(task);
  const FtDatasetSummary *summary = ft_dataset_get_summary(work->dataset);

  if (work->error != NULL)
    reset_rows(items);
  if (g_error_matches(work->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return NULL;

  FtQueueOutcome *self = g_new0(FtQueueOutcome, 1);

  self->is_written = work->error == NULL;
  self->is_existing = g_error_matches(work->error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  self->details = self->is_written ? list_notes(summary->notes) : g_strdup(work->error->message);
  self->headline =
      self->is_written
          ? g_strdup_printf(ngettext("%u clip in %s", "%u clips in %s", summary->n_clips),
                            summary->n_clips, work->name)
          : g_strdup(_("No dataset was written"));
  return self;
}

void
ft_queue_outcome_free(FtQueueOutcome *self)
{
  g_free(self->headline);
  g_free(self->details);
  g_free(self);
}
