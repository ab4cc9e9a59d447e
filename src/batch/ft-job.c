#include "ft-job.h"

#include "ft-atomic-file.h"
#include "ft-name-pattern.h"
#include "ft-preflight.h"

#include <glib/gi18n.h>
#include <string.h>

/* An input, read when the first job needs it. */
typedef struct {
  FtClip *clip;
  FtWarnings *warnings;
  GError *error;
} Source;

FtJobState
ft_job_get_state(const FtJob *self)
{
  return g_atomic_int_get(&self->state);
}

/* Unless the preset says otherwise, a .anim stays one, and so keeps its upload settings. */
static const FtFormat *
get_format(const FtJob *self, const FtBatchOptions *options)
{
  const FtFormat *own = ft_format_for_input(self->input->name);

  return options->preset->format != NULL ? options->preset->format : own != NULL ? own : ft_formats;
}

/* Passes `is_done` through, having made a failure's message name both files. */
static gboolean
explain_output(FtJob *self, gboolean is_done)
{
  if (!is_done)
    g_prefix_error(&self->error, _("%s: cannot write "), self->input->name);
  return is_done;
}

static gboolean
check_claim(FtJob *self, gboolean is_granted)
{
  if (!is_granted)
    g_prefix_error(&self->error, "%s: ", self->output_name);
  return explain_output(self, is_granted);
}

static gboolean
name_output(FtJob *self, double fps, const FtBatchOptions *options)
{
  const char *place = self->input->place;
  const char *slash = strrchr(place, G_DIR_SEPARATOR);
  const char *source_name = slash != NULL ? slash + 1 : place;
  FtNameParts parts = {source_name, ft_recipe_get_number(self->recipe, "scale"), fps,
                       get_format(self, options)};
  g_autofree char *name = ft_name_pattern_expand(options->preset->pattern, &parts);
  g_autofree char *path = g_strdup_printf("%.*s%s", (int)(source_name - place), place, name);
  g_autofree char *shown = g_filename_display_name(path);

  self->output = g_file_resolve_relative_path(options->folder, path + (*path == G_DIR_SEPARATOR));
  self->output_name = g_build_filename(options->folder_name, shown, NULL);
  return check_claim(self,
                     ft_claims_take(options->claims, self->output, self->input, &self->error));
}

void
ft_job_init(FtJob *self, FtInput *input, FtRecipe *recipe, const FtBatchOptions *options)
{
  double fps = ft_recipe_get_number(recipe, "fps");

  self->input = ft_input_ref(input);
  self->recipe = ft_recipe_ref(recipe);
  self->warnings = ft_warnings_new();
  if (input->error != NULL)
    self->error = g_error_copy(input->error);
  /* A name that holds the clip's own rate has to wait until the clip is read. */
  else if (options->folder != NULL && (fps > 0 || !strstr(options->preset->pattern, "{fps}")))
    name_output(self, fps, options);
}

void
ft_job_clear(FtJob *self, const FtBatchOptions *options)
{
  ft_input_unref(self->input);
  ft_recipe_unref(self->recipe);
  g_clear_object(&self->output);
  g_free(self->output_name);
  ft_warnings_unref(self->warnings);
  g_clear_error(&self->error);
  if (self->report != NULL)
    options->free_report(self->report);
}

gboolean
ft_job_revive(FtJob *self, const FtBatchOptions *options)
{
  if (self->state != FT_JOB_CANCELLED)
    return FALSE;
  if (g_error_matches(self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error(&self->error);
  if (self->report != NULL)
    options->free_report(g_steal_pointer(&self->report));
  ft_warnings_clear(self->warnings);
  self->state = FT_JOB_WAITING;
  return TRUE;
}

static FtResult *
evaluate(FtJob *self, Source *source, const FtBatchOptions *options, GCancellable *cancellable)
{
  const FtInput *input = self->input;

  if (source->clip == NULL && source->error == NULL)
    source->clip = ft_input_load(input, source->warnings, cancellable, &source->error);
  if (source->clip == NULL) {
    self->error = g_error_copy(source->error);
    return NULL;
  }

  /* The job's own recipe, but holding the files that the batch has loaded. */
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(options->preset->recipe);

  ft_recipe_set(&recipe, "scale", ft_recipe_get(self->recipe, "scale"));

  FtResult *result =
      ft_result_new(source->clip, recipe, get_format(self, options), cancellable, &self->error);

  g_prefix_error(&self->error, "%s: ", input->name);
  ft_warnings_extend(self->warnings, source->warnings, NULL);
  if (result != NULL)
    ft_warnings_extend(self->warnings, result->warnings, input->name);
  return result;
}

static gboolean
may_write(FtJob *self, const FtBatchOptions *options)
{
  return check_claim(self, ft_claims_check_file(options->claims, self->output, self->input,
                                                options->replace, &self->error));
}

static gboolean
save(FtJob *self, const FtResult *result, const FtBatchOptions *options, GCancellable *cancellable)
{
  FtClip *clip = result->clip;

  if (self->output == NULL && !name_output(self, ft_clip_get_rate(clip), options))
    return FALSE;
  if (!may_write(self, options))
    return FALSE;

  g_autoptr(GFile) folder = g_file_get_parent(self->output);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  FtExportOptions export = options->preset->export;

  export.warnings = warnings;
  if (!g_file_make_directory_with_parents(folder, cancellable, &self->error) &&
      g_error_matches(self->error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_clear_error(&self->error);
  if (self->error == NULL && ft_clip_save(clip, get_format(self, options), &export, self->output,
                                          cancellable, &self->error)) {
    ft_claims_add_written(options->claims, self->output, self->input);
    ft_preflight_warn(result, get_format(self, options), warnings, cancellable);
  }
  ft_warnings_extend(self->warnings, warnings, self->output_name);
  ft_file_error_reword(&self->error, self->output_name);
  return explain_output(self, self->error == NULL);
}

static gboolean
run(FtJob *self, Source *source, const FtBatchOptions *options, GCancellable *cancellable)
{
  /* Asking before the clip is read lets a second run skip quickly over what the first did. */
  if (self->error != NULL || (self->output != NULL && !may_write(self, options)))
    return FALSE;

  g_autoptr(FtResult) result = evaluate(self, source, options, cancellable);

  if (result == NULL)
    return FALSE;
  if (options->inspect != NULL)
    self->report = options->inspect(self, result, options->data, cancellable);
  return self->error == NULL && !g_cancellable_is_cancelled(cancellable) &&
         (options->folder == NULL || save(self, result, options, cancellable));
}

void
ft_jobs_run(FtJob *jobs, guint n_jobs, const FtBatchOptions *options, GCancellable *cancellable)
{
  Source source = {.warnings = ft_warnings_new()};

  for (FtJob *job = jobs; job < jobs + n_jobs; job++) {
    FtJobState state = FT_JOB_CANCELLED;

    if (!g_atomic_int_compare_and_exchange(&job->state, FT_JOB_WAITING, FT_JOB_RUNNING))
      continue;
    if (!g_cancellable_is_cancelled(cancellable) && run(job, &source, options, cancellable))
      state = FT_JOB_DONE;
    else if (!g_cancellable_is_cancelled(cancellable))
      state = FT_JOB_FAILED;
    g_atomic_int_set(&job->state, state);
  }
  g_clear_pointer(&source.clip, ft_clip_unref);
  ft_warnings_unref(source.warnings);
  g_clear_error(&source.error);
}
