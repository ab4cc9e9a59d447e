#include "ft-dataset.h"

#include "ft-clip-names.h"
#include "ft-dataset-file.h"
#include "ft-error.h"
#include "ft-labels.h"
#include "ft-samples.h"
#include "ft-skeleton-info.h"

#include <glib/gi18n.h>

struct FtDataset {
  FtDatasetOptions given, options; /* Before and after the targets are chosen. */
  FtBatchOptions caller, own;
  GPtrArray *found, *inputs;
  FtBatch *batch;

  FtBatch *running; /* A survey, then `batch`. */
  /* What the workers leave for each of its jobs; NULL where the clip could not be read. */
  FtSamples **slots;
  GCancellable *stop;
  GError *error; /* The first. */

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

static gpointer
work(FtJob *job, FtResult *result, gpointer data, GCancellable *cancellable)
{
  FtDataset *self = data;
  gboolean is_survey = self->running != self->batch;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  FtSamples *samples =
      ft_samples_new(job->input, result, &self->options, warnings, cancellable, &job->error);

  self->slots[get_index(self, job)] = samples;
  ft_warnings_extend(job->warnings, warnings, job->input->name);
  if (samples != NULL && !is_survey && self->exemplar.clip != NULL)
    ft_samples_extract(samples, &self->exemplar, &self->options, cancellable, &job->error);
  g_prefix_error(&job->error, "%s: ", job->input->name);
  if (job->error != NULL || is_survey || self->caller.inspect == NULL)
    return NULL;
  return self->caller.inspect(job, result, self->caller.data, cancellable);
}

static const FtAuditEntry *
add_to_audit(FtDataset *self, FtSample *sample)
{
  g_array_append_val(self->audit, sample->entry);
  sample->entry.name = NULL;
  return &g_array_index(self->audit, FtAuditEntry, self->audit->len - 1);
}

static void
survey_samples(FtDataset *self, FtSamples *samples)
{
  if (self->exemplar.clip == NULL)
    self->exemplar =
        (FtExemplar){samples->items->entry.source, g_steal_pointer(&samples->items->clip)};
  for (int i = 0; i < samples->n_items; i++)
    add_to_audit(self, &samples->items[i]);
}

static void
write_samples(FtDataset *self, const FtInput *input, FtSamples *samples)
{
  gint64 label = 0;

  if (self->labels != NULL && !ft_labels_find(self->labels, input, &label, &self->error))
    return;
  for (int i = 0; i < samples->n_items && self->error == NULL; i++) {
    const FtFeatures *features = samples->items[i].features;

    ft_dataset_file_add(self->file, add_to_audit(self, &samples->items[i])->name, label, features,
                        &self->error);
    self->summary.n_clips++;
    self->summary.n_frames += features->arrays->shape[0];
  }
  ft_file_error_reword(&self->error, self->name);
}

static void
take_turn(FtJob *job, gpointer data)
{
  FtDataset *self = data;
  g_autoptr(FtSamples) samples = g_steal_pointer(&self->slots[get_index(self, job)]);
  gboolean is_survey = self->running != self->batch;

  if (self->error != NULL)
    return;
  if (job->error != NULL && (samples != NULL || !self->options.skips_errors))
    self->error = g_error_copy(job->error);
  else if (job->error != NULL)
    self->summary.n_skipped += !is_survey;
  else if (is_survey)
    survey_samples(self, samples);
  else if (self->exemplar.clip != NULL)
    write_samples(self, job->input, samples);

  if (self->error != NULL)
    g_cancellable_cancel(self->stop);
  else if (!is_survey && self->caller.finished != NULL)
    self->caller.finished(job, self->caller.data);
}

static void
show_progress(guint n_done, guint n_inputs, gpointer data)
{
  FtDataset *self = data;

  if (self->caller.progress != NULL)
    self->caller.progress(n_done, n_inputs, self->caller.data);
}

/* A dataset holds figures, as a CSV does. Unless the recipe is about an avatar, they are the files'
 * own, which is what pybvh would store. */
static void
set_destination(FtPreset *preset)
{
  static const char *const for_avatars[] = {"scale",     "avatar", "made-for", "body", "ground",
                                            "lock-feet", "level",  "fix",      NULL};
  g_autoptr(FtRecipe) whole = ft_preset_get_recipe(preset, 0);
  g_autoptr(FtRecipe) part = ft_recipe_select(whole, for_avatars);

  ft_recipe_set_format(&preset->recipe, ft_format_find("csv"));
  if (ft_recipe_is_empty(part))
    ft_recipe_set_string(&preset->recipe, "body", ft_file_body.name);
}

FtDataset *
ft_dataset_new(const GPtrArray *inputs, const FtDatasetOptions *options,
               const FtBatchOptions *batch)
{
  FtDataset *self = g_new0(FtDataset, 1);
  FtPreset *preset = ft_preset_copy(batch->preset);

  /* The dataset resamples by its own rule, after the recipe. */
  self->given = *options;
  if (options->targets.fps == 0)
    self->given.targets.fps = ft_recipe_get_number(preset->recipe, "fps");
  ft_recipe_set(&preset->recipe, "fps", NULL);
  g_array_set_size(preset->scales, 1);
  set_destination(preset);

  self->options = self->given;
  self->caller = *batch;
  self->own = (FtBatchOptions){preset,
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
  self->stop = g_cancellable_new();
  self->audit = ft_audit_new();
  return self;
}

void
ft_dataset_free(FtDataset *self)
{
  ft_batch_unref(self->batch);
  ft_preset_free(self->own.preset);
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

const FtDatasetSummary *
ft_dataset_get_summary(const FtDataset *self)
{
  return &self->summary;
}

static gboolean
run(FtDataset *self, FtBatch *batch)
{
  self->running = batch;
  self->slots = g_new0(FtSamples *, ft_batch_get_n_jobs(batch));
  ft_batch_run(batch, self->stop);
  for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++)
    g_clear_pointer(&self->slots[i], ft_samples_free);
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
load_labels(FtDataset *self)
{
  gint64 label = 0;

  if (self->options.labels_path != NULL)
    self->labels = ft_labels_load(self->options.labels_path, self->found, &self->error);
  /* A gap is found before the work, unless its clip might yet be skipped. */
  for (guint i = 0; self->labels != NULL && i < self->inputs->len && self->error == NULL; i++) {
    const FtInput *input = self->inputs->pdata[i];

    if (!self->options.skips_errors && input->error == NULL)
      ft_labels_find(self->labels, input, &label, &self->error);
  }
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
                self->inputs->len == 0 ? _("the patterns leave no clip to put in it")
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

/* The contact rule looks for feet that stand still, and on the spot none do. */
static gboolean
check_recipe(FtDataset *self)
{
  if (!self->options.has_contacts || !ft_recipe_get_flag(self->own.preset->recipe, "in-place"))
    return TRUE;
  g_set_error_literal(&self->error, FT_ERROR, FT_ERROR_USAGE,
                      _("foot contacts cannot be found once clips are kept in place, because "
                        "planted feet then move"));
  return FALSE;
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
  if (ft_dataset_options_check(&self->options, &self->error) && check_recipe(self) &&
      check_is_not_read(self, file) && open_file(self, file) && load_labels(self) && survey(self) &&
      run(self, self->batch))
    finish(self);
  g_cancellable_disconnect(cancellable, handler);
  g_clear_pointer(&self->file, ft_dataset_file_free);
  ft_exemplar_clear(&self->exemplar);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&self->error));
  return FALSE;
}
