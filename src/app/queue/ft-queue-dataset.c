#include "ft-queue-dataset.h"

#include "ft-atomic-file.h"
#include "ft-combine.h"
#include "ft-explain.h"
#include "ft-queue-item.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>

typedef struct {
  GFile *folder;
  char *name;
  FtReplace replace;
  GError *error;
  FtDataset *dataset;

  /* In place of that. */
  GPtrArray *inputs;
  FtPreset *preset;
  FtBatch *judging; /* It gives the rows their verdicts and warnings, and writes nothing. */
} Work;

static void
free_work(gpointer data)
{
  Work *self = data;

  g_object_unref(self->folder);
  g_free(self->name);
  g_clear_error(&self->error);
  g_clear_pointer(&self->dataset, ft_dataset_free);
  g_ptr_array_unref(self->inputs);
  ft_preset_free(self->preset);
  g_clear_pointer(&self->judging, ft_batch_unref);
  g_free(self);
}

static void
combine(Work *self, GFile *file, GCancellable *cancellable)
{
  g_autoptr(FtClaims) claims = ft_claims_new();
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  ft_claims_add_preset(claims, self->preset);
  if (!ft_claims_check_joint_output(claims, self->inputs, file, self->name, self->replace,
                                    &self->error))
    return;
  ft_batch_run(self->judging, cancellable);
  ft_recipe_drop_stale_files(&self->preset->recipe);
  ft_combine(self->inputs, self->preset, ft_recipe_get_format(self->preset->recipe),
             &(FtOutput){file, .name = self->name}, warnings, cancellable, &self->error);
}

static void
write_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *self = data;
  g_autoptr(GFile) file = g_file_get_child(self->folder, self->name);

  if (!g_file_make_directory_with_parents(self->folder, cancellable, &self->error) &&
      g_error_matches(self->error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_clear_error(&self->error);
  if (self->error == NULL && self->replace == FT_REPLACE_NOTHING &&
      g_file_query_exists(file, cancellable))
    self->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_EXISTS, _("the file exists"));
  ft_file_error_reword(&self->error, self->name);
  if (self->error == NULL && self->dataset != NULL)
    ft_dataset_write(self->dataset, file, self->name, cancellable, &self->error);
  else if (self->error == NULL)
    combine(self, file, cancellable);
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
  *self = (Work){g_object_ref(options->folder), g_strdup(target->name), options->replace,
                 .inputs = g_ptr_array_ref(inputs), .preset = ft_preset_copy(options->preset)};
  judged.folder = NULL;
  if (target->combines)
    self->judging = ft_batch_new(inputs, &judged);
  else
    self->dataset = ft_dataset_new(inputs, &target->options, options);

  FtBatch *batch = target->combines ? self->judging : ft_dataset_get_batch(self->dataset);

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

static char *
write_headline(const char *name, guint n_clips, guint n_left_out)
{
  GString *text = g_string_new(NULL);

  g_string_printf(text, ngettext("%u clip in %s", "%u clips in %s", n_clips), n_clips, name);
  if (n_left_out > 0)
    g_string_append_printf(g_string_append(text, " · "),
                           ngettext("%u left out", "%u left out", n_left_out), n_left_out);
  return g_string_free(text, FALSE);
}

FtQueueOutcome *
ft_queue_dataset_finish(GTask *task, GListStore *items)
{
  const Work *work = g_task_get_task_data(task);
  const FtDatasetSummary *summary =
      work->dataset != NULL ? ft_dataset_get_summary(work->dataset) : NULL;
  guint n_clips = summary != NULL ? summary->n_clips : work->inputs->len;

  if (work->error != NULL)
    reset_rows(items);
  if (g_error_matches(work->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return NULL;

  FtQueueOutcome *self = g_new0(FtQueueOutcome, 1);

  self->is_written = work->error == NULL;
  self->is_existing = g_error_matches(work->error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  if (!self->is_written) {
    self->details = g_strdup(work->error->message);
    self->headline =
        g_strdup(summary != NULL ? _("No dataset was written") : _("Nothing was written"));
    return self;
  }
  self->details = summary != NULL ? list_notes(summary->notes) : g_strdup("");
  self->headline = write_headline(work->name, n_clips, summary != NULL ? summary->n_left_out : 0);
  return self;
}

void
ft_queue_outcome_free(FtQueueOutcome *self)
{
  g_free(self->headline);
  g_free(self->details);
  g_free(self);
}
