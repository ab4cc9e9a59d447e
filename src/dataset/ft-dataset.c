#include "ft-dataset.h"

#include "ft-clip-names.h"
#include "ft-dataset-file.h"
#include "ft-dataset-recipe.h"
#include "ft-error.h"
#include "ft-labels.h"
#include "ft-misfits.h"
#include "ft-recipe-files.h"
#include "ft-screening.h"
#include "ft-skeleton-info.h"

#include <glib/gi18n.h>

/* What a worker leaves for its job's turn. */
typedef struct {
  FtSamples *samples; /* NULL if the clip could not be read or edited, or is left out. */
  gint64 label;
} Slot;

struct FtDataset {
  FtDatasetOptions given, options; /* Before and after the targets are chosen. */
  FtBatchOptions caller, own;
  FtPreset *checked; /* As `check` would be given it. */
  GPtrArray *found, *inputs;
  char **names;
  FtBatch *batch;

  FtBatch *running; /* A survey, then `batch`. */
  Slot *slots;
  GCancellable *stop;
  GError *error; /* One that ends the run at once. */
  FtMisfits misfits;

  FtLabels *labels;
  FtExemplar exemplar;
  GArray *audit;
  FtDatasetFile *file;
  const char *name;
  FtDatasetSummary summary;
};

static guint
get_index(const FtDataset *self, const FtJob *job)
{
  return job - ft_batch_get_job(self->running, 0);
}

static gboolean
is_surveying(const FtDataset *self)
{
  return self->running != self->batch;
}

/* A clip that does not fit may lack a label too, and its message then says both. */
static void
find_label(const FtDataset *self, FtJob *job, Slot *slot)
{
  g_autoptr(GError) misfit = g_steal_pointer(&job->error);

  if (self->labels == NULL || ft_labels_find(self->labels, job->input, &slot->label, &job->error))
    job->error = g_steal_pointer(&misfit);
  else if (misfit != NULL)
    g_prefix_error(&job->error, "%s; ", misfit->message);
}

static void
fill_slot(const FtDataset *self, FtJob *job, const FtResult *result, GCancellable *cancellable)
{
  Slot *slot = &self->slots[get_index(self, job)];
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  slot->samples =
      ft_samples_new(job->input, result, &self->options, warnings, cancellable, &job->error);
  ft_warnings_extend(job->warnings, warnings, job->input->name);
  if (slot->samples != NULL && !is_surveying(self) && self->exemplar.clip != NULL) {
    ft_samples_extract(slot->samples, &self->exemplar, &self->options, cancellable, &job->error);
    find_label(self, job, slot);
  }
  g_prefix_error(&job->error, "%s: ", job->input->name);
}

static gpointer
work(FtJob *job, FtResult *result, gpointer data, GCancellable *cancellable)
{
  FtDataset *self = data;
  gboolean is_screened = self->options.skips_problems;
  g_autoptr(FtResult) judged =
      is_screened ? ft_screening_evaluate(job, result, self->checked, cancellable, &job->error)
                  : ft_result_ref(result);

  if (judged == NULL)
    return NULL;

  g_autofree char *problems = is_screened ? ft_screening_list_problems(judged, cancellable) : NULL;

  if (problems != NULL)
    ft_warn(job->warnings, "left-out", _("%s: left out, as it fails the check: %s"),
            job->input->name, problems);
  else
    fill_slot(self, job, result, cancellable);
  if (job->error != NULL || is_surveying(self) || self->caller.inspect == NULL)
    return NULL;
  return self->caller.inspect(job, judged, self->caller.data, cancellable);
}

static void
survey_samples(FtDataset *self, FtSamples *samples)
{
  if (self->exemplar.clip == NULL)
    self->exemplar =
        (FtExemplar){samples->items->entry.source, g_steal_pointer(&samples->items->clip)};
  for (int i = 0; i < samples->n_items; i++)
    g_array_append_val(self->audit, samples->items[i].entry);
}

static void
write_samples(FtDataset *self, guint index, FtSamples *samples)
{
  for (int i = 0; i < samples->n_items && self->error == NULL; i++) {
    FtSample *sample = &samples->items[i];

    sample->entry.name = self->names[i * self->inputs->len + index];
    g_array_append_val(self->audit, sample->entry);
    ft_dataset_file_add(self->file, sample->entry.name, self->slots[index].label, sample->features,
                        &self->error);
    self->summary.n_clips++;
    self->summary.n_frames += sample->features->arrays->shape[0];
  }
  ft_file_error_reword(&self->error, self->name);
}

/* What is wrong with a clip is for the real run to say, and not for a survey. */
static void
take_turn(FtJob *job, gpointer data)
{
  FtDataset *self = data;
  g_autoptr(FtSamples) samples = g_steal_pointer(&self->slots[get_index(self, job)].samples);

  if (is_surveying(self) && samples != NULL)
    survey_samples(self, samples);
  if (is_surveying(self) || self->error != NULL)
    return;
  if (samples != NULL)
    ft_misfits_count_skeleton(&self->misfits, samples);
  if (job->error != NULL && (samples != NULL || !self->options.skips_errors)) {
    g_ptr_array_add(self->misfits.errors, job->error);
    return;
  }

  if (job->error != NULL)
    self->summary.n_skipped++;
  else if (samples == NULL)
    self->summary.n_left_out++;
  else if (self->exemplar.clip != NULL && self->misfits.errors->len == 0)
    write_samples(self, get_index(self, job), samples);
  if (self->error != NULL)
    g_cancellable_cancel(self->stop);
  else if (self->caller.finished != NULL)
    self->caller.finished(job, self->caller.data);
}

static void
show_progress(guint n_done, guint n_inputs, gpointer data)
{
  FtDataset *self = data;

  if (self->caller.progress != NULL)
    self->caller.progress(n_done, n_inputs, self->caller.data);
}

FtDataset *
ft_dataset_new(const GPtrArray *inputs, const FtDatasetOptions *options,
               const FtBatchOptions *batch)
{
  FtDataset *self = g_new0(FtDataset, 1);

  self->checked = ft_preset_copy(batch->preset);
  if (options->targets.fps > 0)
    ft_recipe_set_number(&self->checked->recipe, "fps", options->targets.fps);
  self->caller = *batch;
  self->own = (FtBatchOptions){ft_dataset_preset_new(batch->preset),
                               .n_workers = batch->n_workers,
                               .recall = batch->recall,
                               .inspect = work,
                               .free_report = batch->free_report,
                               .progress = show_progress,
                               .finished = take_turn,
                               .data = self};
  self->found = ft_inputs_select(inputs, &FT_DATASET_OPTIONS_INIT);
  self->inputs = ft_inputs_select(inputs, options);
  self->batch = ft_batch_new(self->inputs, &self->own);
  self->names = ft_inputs_name_clips(self->inputs);
  self->stop = g_cancellable_new();
  self->misfits = ft_misfits_make();
  self->audit = g_array_new(FALSE, FALSE, sizeof(FtAuditEntry));

  self->given = *options;
  self->given.targets.fps = ft_recipe_get_number(self->checked->recipe, "fps");
  self->given.has_floor = ft_batch_seeks_floor(self->batch);
  self->options = self->given;
  return self;
}

void
ft_dataset_free(FtDataset *self)
{
  ft_batch_unref(self->batch);
  ft_preset_free(self->own.preset);
  ft_preset_free(self->checked);
  g_strfreev(self->names);
  ft_misfits_clear(&self->misfits);
  g_ptr_array_unref(self->found);
  g_ptr_array_unref(self->inputs);
  g_object_unref(self->stop);
  g_clear_pointer(&self->labels, ft_labels_free);
  g_array_unref(self->audit);
  g_clear_pointer(&self->summary.notes, g_array_unref);
  g_free(self);
}

FtBatch *
ft_dataset_get_batch(const FtDataset *self)
{
  return self->batch;
}

const GPtrArray *
ft_dataset_get_misfits(const FtDataset *self)
{
  return self->misfits.errors;
}

const FtDatasetSummary *
ft_dataset_get_summary(const FtDataset *self)
{
  return &self->summary;
}

static gboolean
run(FtDataset *self, FtBatch *batch)
{
  self->running = batch;
  self->slots = g_new0(Slot, ft_batch_get_n_jobs(batch));
  ft_batch_run(batch, self->stop);
  for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++)
    g_clear_pointer(&self->slots[i].samples, ft_samples_free);
  g_clear_pointer(&self->slots, g_free);
  return self->error == NULL && !g_cancellable_set_error_if_cancelled(self->stop, &self->error);
}

/* Reads up to the first sound clip, or every clip if the majority is to decide anything. */
static gboolean
survey(FtDataset *self)
{
  guint n_at_once = self->options.harmonises ? self->inputs->len : 1;

  for (guint start = 0; start < self->inputs->len && self->exemplar.clip == NULL;
       start += n_at_once) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();

    for (guint i = 0; i < n_at_once; i++)
      g_ptr_array_add(inputs, self->inputs->pdata[start + i]);

    g_autoptr(FtBatch) batch = ft_batch_new(inputs, &self->own);

    if (!run(self, batch))
      return FALSE;
  }
  /* With no sound clip, the real run still has to say what is wrong with each. */
  if (self->exemplar.clip == NULL)
    return TRUE;
  if (self->options.harmonises)
    ft_audit_choose_targets(self->audit, &self->options);
  g_array_set_size(self->audit, 0);
  if (!ft_exemplar_prepare(&self->exemplar, &self->options, &self->error))
    g_prefix_error(&self->error, "%s: ", self->exemplar.source);
  return self->error == NULL;
}

static gboolean
load_files(FtDataset *self)
{
  /* Once for all jobs. If it fails, each of them will say why. */
  if (self->options.skips_problems) {
    ft_recipe_drop_stale_files(&self->checked->recipe);
    ft_recipe_load_files(&self->checked->recipe, self->stop, NULL);
  }
  if (self->options.labels_path != NULL)
    self->labels = ft_labels_load(self->options.labels_path, self->found, &self->error);
  return self->error == NULL;
}

static gboolean
open_file(FtDataset *self, GFile *file)
{
  const FtStoreFormat *format = ft_store_format_for_name(self->name, &self->error);

  if (format == NULL)
    return FALSE;
  self->file = ft_dataset_file_open(file, format, &self->options, &self->error);
  ft_file_error_reword(&self->error, self->name);
  return self->file != NULL;
}

static void
finish(FtDataset *self)
{
  if (self->summary.n_clips == 0) {
    g_set_error(&self->error, FT_ERROR, FT_ERROR_FILE, "%s: %s", self->name,
                self->inputs->len == 0         ? _("the patterns leave no clip to put in it")
                : self->summary.n_left_out > 0 ? _("no clip passes the check")
                                               : _("no clip could be read to put in it"));
    return;
  }

  g_autofree char *skeleton =
      ft_skeleton_info_print(self->exemplar.clip, &self->options, self->exemplar.feet);
  g_autofree char *uniformity = ft_audit_print(self->audit, &self->options);

  ft_dataset_file_finish(self->file, skeleton, uniformity,
                         self->labels != NULL ? ft_labels_get_classes(self->labels) : NULL,
                         &self->error);
  ft_file_error_reword(&self->error, self->name);
  self->summary.notes = ft_audit_get_notes(self->audit, &self->given);
}

static void
stop_cb(GCancellable *cancellable, gpointer stop)
{
  g_cancellable_cancel(stop);
}

static gboolean
check_is_not_read(FtDataset *self, GFile *file)
{
  g_autoptr(FtClaims) claims = ft_claims_new();

  ft_claims_add_preset(claims, self->own.preset);
  ft_claims_add_read(claims, self->options.labels_path);
  return ft_claims_check_joint_output(claims, self->found, file, self->name, FT_REPLACE_OLD_FILES,
                                      &self->error);
}

gboolean
ft_dataset_write(FtDataset *self, GFile *file, const char *name, GCancellable *cancellable,
                 GError **error)
{
  gulong handler = cancellable != NULL
                       ? g_cancellable_connect(cancellable, G_CALLBACK(stop_cb), self->stop, NULL)
                       : 0;

  self->name = name;
  if (ft_dataset_options_check(&self->options, &self->error) &&
      ft_dataset_recipe_check(self->own.preset->recipe, &self->options, &self->error) &&
      check_is_not_read(self, file) && open_file(self, file) && load_files(self) && survey(self) &&
      run(self, self->batch) &&
      ft_misfits_check(&self->misfits, &self->exemplar, name, &self->error))
    finish(self);
  g_cancellable_disconnect(cancellable, handler);
  g_clear_pointer(&self->file, ft_dataset_file_free);
  ft_exemplar_clear(&self->exemplar);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&self->error));
  return FALSE;
}
