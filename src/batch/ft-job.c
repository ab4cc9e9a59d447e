#include "ft-job.h"

#include "ft-atomic-file.h"
#include "ft-name-pattern.h"
#include "ft-named-size.h"
#include "ft-output.h"
#include "ft-path-text.h"

#include <glib/gi18n.h>
#include <string.h>

/* An input, read when the first job needs it. */
typedef struct {
  FtClip *clip;
  FtWarnings *warnings;
  GError *error;
} Source;

typedef struct {
  FtJob *job;
  const FtBatchOptions *options;
} Work;

FtJobState
ft_job_get_state(const FtJob *self)
{
  return g_atomic_int_get(&self->state);
}

/* Names are claimed before the clip is read, so an absent format goes by the input's ending. */
static const FtFormat *
get_format(const FtJob *self)
{
  if (self->input->clip == NULL)
    return ft_recipe_get_format_for_input(self->recipe, self->input->name);

  g_autoptr(FtWarnings) said_later = ft_warnings_new();

  return ft_destination_resolve(self->recipe, self->input->clip, said_later).format;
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

/* A name that will be read as a size must allow for what the input was said to be made for. */
static double
get_scale_in_name(const FtJob *self, const char *source_name, const char *pattern)
{
  double scale = ft_recipe_get_number(self->recipe, "scale");
  double made_for = ft_recipe_get_number(self->recipe, "made-for");
  double named = ft_name_get_size(source_name);
  g_autofree char *example =
      ft_name_pattern_expand(pattern, &(FtNameParts){"", scale, 1, ft_formats});

  if (made_for == 0 || ft_name_get_size(example) == 0)
    return scale;
  return scale * made_for / (named > 0 ? named : 1);
}

static gboolean
name_output(FtJob *self, double fps, const FtBatchOptions *options)
{
  const char *place = self->input->place;
  const char *slash = strrchr(place, '/');
  const char *source_name = slash != NULL ? slash + 1 : place;
  FtNameParts parts = {source_name, get_scale_in_name(self, source_name, options->preset->pattern),
                       fps, get_format(self)};
  g_autofree char *name = ft_name_pattern_expand(options->preset->pattern, &parts);
  g_autofree char *path = g_strdup_printf("%.*s%s", (int)(source_name - place), place, name);
  g_autofree char *shown = ft_path_to_text(path);
  g_autofree char *below = g_strconcat("./", path, NULL);

  self->output = g_file_resolve_relative_path(options->folder, below);
  self->output_name =
      g_build_filename(options->folder_name, g_strdelimit(shown, "/", G_DIR_SEPARATOR), NULL);
  return check_claim(self,

                     ft_claims_take(options->claims, self->output, self->input, &self->error));
}

static FtRecipe *
new_recipe(const FtJob *self, const FtBatchOptions *options)
{
  FtRecipe *recipe = ft_preset_lay_over(options->preset, self->scale_index, self->input->recipe);

  ft_input_choose_take(self->input, &recipe);
  return recipe;
}

void
ft_job_init(FtJob *self, FtInput *input, guint scale_index, const FtBatchOptions *options)
{
  self->input = ft_input_ref(input);
  self->scale_index = scale_index;
  self->recipe = new_recipe(self, options);
  self->warnings = ft_warnings_new();

  double fps = ft_recipe_get_number(self->recipe, "fps");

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

static gboolean
may_write(FtJob *self, const FtBatchOptions *options)
{
  return check_claim(self, ft_claims_check_file(options->claims, self->output, self->input,
                                                options->replace, &self->error));
}

static gboolean
make_folder(FtJob *self, GCancellable *cancellable)
{
  g_autoptr(GFile) folder = g_file_get_parent(self->output);

  if (!g_file_make_directory_with_parents(folder, cancellable, &self->error) &&
      g_error_matches(self->error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_clear_error(&self->error);
  ft_file_error_reword(&self->error, self->output_name);
  return explain_output(self, self->error == NULL);
}

static gboolean
approve(FtOutput *output, FtResult *result, GCancellable *cancellable, GError **error)
{
  FtJob *self = ((Work *)output->data)->job;
  const FtBatchOptions *options = ((Work *)output->data)->options;

  if (options->inspect != NULL)
    self->report = options->inspect(self, result, options->data, cancellable);
  if (self->error != NULL || g_cancellable_is_cancelled(cancellable))
    return FALSE;
  if (options->folder == NULL)
    return TRUE;
  if ((self->output == NULL && !name_output(self, ft_clip_get_rate(result->clip), options)) ||
      !may_write(self, options) || !make_folder(self, cancellable))
    return FALSE;
  output->file = self->output;
  output->name = self->output_name;
  return TRUE;
}

static void
read_source(Source *source, const FtInput *input, const FtBatchOptions *options,
            GCancellable *cancellable)
{
  g_autoptr(FtClip) clip = ft_input_load(input, source->warnings, cancellable, &source->error);

  if (clip != NULL)
    source->clip = options->recall != NULL && input->clip == NULL
                       ? options->recall(input->file, clip)
                       : ft_clip_ref(clip);
}

static gboolean
load(FtJob *self, Source *source, const FtBatchOptions *options, GCancellable *cancellable)
{
  if (source->clip == NULL && source->error == NULL)
    read_source(source, self->input, options, cancellable);
  if (source->clip == NULL)
    self->error = g_error_copy(source->error);
  else
    ft_warnings_extend(self->warnings, source->warnings, NULL);
  return source->clip != NULL;
}

static gboolean
run(FtJob *self, Source *source, const FtBatchOptions *options, GCancellable *cancellable)
{
  /* Asking before the clip is read lets a second run skip quickly over what the first did. */
  if (self->error != NULL || (self->output != NULL && !may_write(self, options)) ||
      !load(self, source, options, cancellable))
    return FALSE;

  /* The job's own recipe, but holding the files that the batch has loaded. */
  g_autoptr(FtRecipe) recipe = new_recipe(self, options);
  Work work = {self, options};
  FtOutput output = {.view = options->preset->view,
                     .source_name = self->input->name,
                     .approve = approve,
                     .data = &work,
                     .claims = options->claims,
                     .replaces = options->replace != FT_REPLACE_NOTHING};

  if (options->folder != NULL)
    ft_recipe_set_format(&recipe, get_format(self));

  g_autoptr(FtResult) result =
      ft_output_write(&output, source->clip, recipe, self->warnings, cancellable, &self->error);

  if (output.file == NULL)
    return result != NULL;
  if (result != NULL)
    ft_claims_add_written(options->claims, self->output, self->input);
  if (result != NULL && options->written != NULL)
    options->written(self, result);
  return explain_output(self, result != NULL);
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
