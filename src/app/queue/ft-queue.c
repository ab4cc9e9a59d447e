#include "ft-queue.h"
#include "ft-record.h"

#define REFRESH_MILLISECONDS 100

struct _FtQueue {
  GObject parent_instance;

  GApplication *application;
  GListStore *items;
  FtQueueStatus status;
  FtBatchOptions options;
  FtQueueTarget dataset; /* Without a name, each clip gets its own file. */
  gboolean is_gathering; /* The dataset starts when the search ends. */
  gboolean is_stale;     /* The rows are not all there, or not of the present options. */

  GPtrArray *additions; /* The roots of each, kept so that they can be searched again. */
  guint n_searched;
  GHashTable *places; /* Only the search at work may look inside. */
  GQueue batches;     /* Their GTasks. One runs at a time, so that its workers bound the memory. */
  GCancellable *cancellable;
  guint timer; /* Runs while the queue is busy. */
};

G_DEFINE_FINAL_TYPE(FtQueue, ft_queue, G_TYPE_OBJECT)

enum { CHANGED, FINISHED, N_SIGNALS };

static guint signals[N_SIGNALS];

static void advance(FtQueue *self);

static gboolean
is_set_up(FtQueue *self)
{
  return self->options.preset != NULL && self->options.folder != NULL;
}

static gboolean
refresh(gpointer data)
{
  FtQueue *self = data;
  FtQueueStatus *status = &self->status;

  status->n_items = g_list_model_get_n_items(G_LIST_MODEL(self->items));
  status->n_done = status->n_failed = status->n_problems = status->n_existing = 0;
  status->n_off_floor = status->n_flawed = status->n_unfit = 0;
  for (guint i = status->n_items; i-- > 0;) {
    g_autoptr(FtQueueItem) item = g_list_model_get_item(G_LIST_MODEL(self->items), i);
    FtJobState state = ft_queue_item_refresh(item);
    const FtQueueVerdict *verdict = ft_queue_item_get_verdict(item);

    if (state == FT_JOB_FAILED && ft_queue_item_repeats_failure(item)) {
      g_list_store_remove(self->items, i);
      status->n_items--;
      continue;
    }
    status->n_done += state == FT_JOB_DONE;
    status->n_failed += state == FT_JOB_FAILED;
    status->n_problems += ft_queue_item_has_problem(item);
    status->n_off_floor += verdict != NULL && verdict->has_fault;
    status->n_flawed += verdict != NULL && verdict->is_flawed;
    status->n_unfit += verdict != NULL && verdict->is_unfit;
    status->n_existing +=
        g_error_matches(ft_queue_item_get_error(item), G_IO_ERROR, G_IO_ERROR_EXISTS);
  }
  status->can_start = is_set_up(self) && self->additions->len > 0 && self->timer == 0;
  status->can_resume =
      !self->is_stale && status->n_done > 0 && status->n_done + status->n_failed < status->n_items;
  g_signal_emit(self, signals[CHANGED], 0);
  return G_SOURCE_CONTINUE;
}

/* The callback holds the queue. If the task did, a worker could be the last to let go of it. */
static GTask *
new_task(FtQueue *self, GAsyncReadyCallback callback)
{
  return g_task_new(NULL, self->cancellable, callback, g_object_ref(self));
}

static void
convert_in_thread(GTask *task, gpointer source, gpointer batch, GCancellable *cancellable)
{
  ft_batch_run(batch, cancellable);
  g_task_return_boolean(task, TRUE);
}

static void
converted_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr(FtQueue) self = data;

  self->status.is_converting = FALSE;
  advance(self);
}

static void
enqueue(FtQueue *self, FtBatch *batch)
{
  GTask *task = new_task(self, converted_cb);

  g_task_set_task_data(task, ft_batch_ref(batch), (GDestroyNotify)ft_batch_unref);
  g_queue_push_tail(&self->batches, task);
}

static void
append_inputs(FtQueue *self, const GPtrArray *inputs)
{
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);

  if (self->status.is_started && is_set_up(self)) {
    g_autoptr(FtBatch) batch = ft_batch_new(inputs, &self->options);

    for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++)
      g_ptr_array_add(items, ft_queue_item_new_for_job(batch, i));
    enqueue(self, batch);
  } else {
    for (guint i = 0; i < inputs->len; i++)
      g_ptr_array_add(items, ft_queue_item_new(inputs->pdata[i]));
  }
  g_list_store_splice(self->items, g_list_model_get_n_items(G_LIST_MODEL(self->items)), 0,
                      items->pdata, items->len);
}

static void
search_in_thread(GTask *task, gpointer source, gpointer roots, GCancellable *cancellable)
{
  GFile *skipped = g_object_get_data(G_OBJECT(task), "skipped");
  GHashTable *places = g_object_get_data(G_OBJECT(task), "places");

  g_task_return_pointer(task, ft_inputs_find(roots, places, skipped, cancellable),
                        (GDestroyNotify)g_ptr_array_unref);
}

static void
searched_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr(FtQueue) self = data;
  g_autoptr(GPtrArray) inputs = g_task_propagate_pointer(G_TASK(result), NULL);

  self->status.is_searching = FALSE;
  if (inputs != NULL)
    append_inputs(self, inputs);
  advance(self);
}

static void
search_next(FtQueue *self)
{
  g_autoptr(GTask) task = new_task(self, searched_cb);

  self->status.is_searching = TRUE;
  g_task_set_task_data(task, self->additions->pdata[self->n_searched++], NULL);
  g_object_set_data_full(G_OBJECT(task), "places", g_hash_table_ref(self->places),
                         (GDestroyNotify)g_hash_table_unref);
  if (self->options.folder != NULL)
    g_object_set_data_full(G_OBJECT(task), "skipped", g_object_ref(self->options.folder),
                           g_object_unref);
  g_task_run_in_thread(task, search_in_thread);
}

static void
dataset_written_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  FtQueue *self = data;

  self->status.outcome = ft_queue_dataset_finish(G_TASK(result), self->items);
  converted_cb(source, result, data);
}

static void
start_dataset(FtQueue *self)
{
  self->is_gathering = FALSE;
  self->is_stale = TRUE;
  if (self->dataset.name == NULL || !is_set_up(self))
    return;

  g_autoptr(GTask) task = new_task(self, dataset_written_cb);

  self->status.is_converting = TRUE;
  ft_queue_dataset_start(task, self->items, &self->dataset, &self->options);
}

/* Starts whatever can start, and notices when the work begins and ends. */
static void
advance(FtQueue *self)
{
  if (!self->status.is_searching && self->n_searched < self->additions->len)
    search_next(self);
  if (self->is_gathering && !self->status.is_searching)
    start_dataset(self);
  if (!self->status.is_converting && !g_queue_is_empty(&self->batches)) {
    g_autoptr(GTask) task = g_queue_pop_head(&self->batches);

    self->status.is_converting = TRUE;
    g_task_run_in_thread(task, convert_in_thread);
  }

  gboolean is_busy = self->status.is_searching || self->status.is_converting;
  gboolean has_ended = !is_busy && self->timer != 0;

  if (is_busy && self->timer == 0) {
    self->timer = g_timeout_add(REFRESH_MILLISECONDS, refresh, self);
    g_application_hold(self->application);
  }
  if (has_ended)
    g_clear_handle_id(&self->timer, g_source_remove);
  refresh(self);
  if (has_ended && (self->status.outcome != NULL || (self->status.is_started && is_set_up(self))))
    g_signal_emit(self, signals[FINISHED], 0);
  if (has_ended)
    g_application_release(self->application);
}

FtQueue *
ft_queue_new(GApplication *application)
{
  FtQueue *self = g_object_new(FT_TYPE_QUEUE, NULL);

  self->application = application;
  return self;
}

GListModel *
ft_queue_get_items(FtQueue *self)
{
  return G_LIST_MODEL(self->items);
}

const FtQueueStatus *
ft_queue_get_status(FtQueue *self)
{
  return &self->status;
}

static void
forget_places(FtQueue *self)
{
  g_hash_table_unref(self->places);
  self->places = ft_places_new();
}

void
ft_queue_set_up(FtQueue *self, const FtPreset *preset, const FtQueueTarget *dataset, GFile *folder,
                gboolean replaces)
{
  g_clear_pointer(&self->dataset.name, g_free);
  if (dataset != NULL) {
    self->dataset = (FtQueueTarget){dataset->options, g_strdup(dataset->name), dataset->combines};
    self->status.is_started = FALSE;
  }
  g_clear_pointer(&self->options.preset, ft_preset_free);
  self->options.preset = preset != NULL ? ft_preset_copy(preset) : NULL;
  self->options.replace = replaces ? FT_REPLACE_OLD_FILES : FT_REPLACE_NOTHING;
  if (g_set_object(&self->options.folder, folder))
    forget_places(self);
  self->is_stale = TRUE;
  refresh(self);
}

void
ft_queue_add(FtQueue *self, GFile **files, int n_files)
{
  GPtrArray *roots = ft_inputs_new();

  for (int i = 0; i < n_files; i++) {
    g_autofree char *whole = g_file_get_parse_name(files[i]);
    g_autofree char *name =
        g_file_is_native(files[i]) ? g_path_get_basename(whole) : g_strdup(whole);

    g_ptr_array_add(roots, ft_input_new(files[i], name));
  }
  g_ptr_array_add(self->additions, roots);
  g_clear_pointer(&self->status.outcome, ft_queue_outcome_free);
  advance(self);
}

/* Rows that were added after the cancelling have no batch yet, and are the last ones. */
static void
resume(FtQueue *self)
{
  g_autoptr(GPtrArray) inputs = ft_inputs_new();
  FtBatch *previous = NULL;

  for (guint i = 0; i < self->status.n_items; i++) {
    g_autoptr(FtQueueItem) item = g_list_model_get_item(G_LIST_MODEL(self->items), i);
    FtBatch *batch = ft_queue_item_get_batch(item);

    if (batch == NULL)
      g_ptr_array_add(inputs, ft_input_ref(ft_queue_item_get_input(item)));
    else if (batch != previous && ft_batch_revive(batch))
      enqueue(self, batch);
    previous = batch;
  }
  g_list_store_splice(self->items, self->status.n_items - inputs->len, inputs->len, NULL, 0);
  append_inputs(self, inputs);
}

static void
forget_results(FtQueue *self)
{
  g_list_store_remove_all(self->items);
  g_clear_pointer(&self->status.outcome, ft_queue_outcome_free);
  g_clear_pointer(&self->options.claims, ft_claims_unref);
  self->options.claims = ft_claims_new();
  self->n_searched = 0;
  self->is_stale = FALSE;
}

void
ft_queue_start(FtQueue *self)
{
  g_return_if_fail(self->status.can_start);

  self->is_gathering = self->dataset.name != NULL;
  self->status.is_started = !self->is_gathering;
  if (self->status.can_resume)
    resume(self);
  else
    forget_results(self);
  advance(self);
}

void
ft_queue_cancel(FtQueue *self)
{
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  self->cancellable = g_cancellable_new();
  self->is_stale |= self->status.is_searching;
  self->n_searched = self->additions->len;
  self->status.is_started = self->is_gathering = FALSE;
  refresh(self);
}

void
ft_queue_clear(FtQueue *self)
{
  g_return_if_fail(self->timer == 0);

  /* A queue that has started goes on filling the same output folder. */
  if (!self->status.is_started)
    forget_places(self);
  g_ptr_array_set_size(self->additions, 0);
  forget_results(self);
  refresh(self);
}

static void
ft_queue_finalize(GObject *object)
{
  FtQueue *self = FT_QUEUE(object);

  g_object_unref(self->items);
  g_clear_pointer(&self->status.outcome, ft_queue_outcome_free);
  g_free(self->dataset.name);
  g_clear_pointer(&self->options.preset, ft_preset_free);
  g_clear_object(&self->options.folder);
  ft_claims_unref(self->options.claims);
  g_ptr_array_unref(self->additions);
  g_hash_table_unref(self->places);
  g_object_unref(self->cancellable);
  G_OBJECT_CLASS(ft_queue_parent_class)->finalize(object);
}

static void
ft_queue_class_init(FtQueueClass *class)
{
  static const char *const names[] = {"changed", "finished"};

  G_OBJECT_CLASS(class)->finalize = ft_queue_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], FT_TYPE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
keep_record(const FtJob *job, const FtResult *result)
{
  ft_record_keep(result, job->warnings, job->output,
                 job->input->source != NULL ? job->input->source : job->input->file);
}

static void
ft_queue_init(FtQueue *self)
{
  self->items = g_list_store_new(FT_TYPE_QUEUE_ITEM);
  self->additions = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  self->places = ft_places_new();
  self->cancellable = g_cancellable_new();
  self->options = (FtBatchOptions){.folder_name = "",
                                   .claims = ft_claims_new(),
                                   .recall = ft_record_recall,
                                   .inspect = ft_queue_verdict_new,
                                   .written = keep_record,
                                   .free_report = ft_queue_verdict_free};
}
