#include "ft-cli-batch.h"

#include "ft-clip-names.h"
#include "ft-dataset.h"
#include "ft-error.h"
#include "ft-path-text.h"

#include <glib/gi18n.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define KEPT_BYTES (32 << 20)

typedef struct {
  char **inputs;
  char *output;
  gboolean force;
  int n_workers;
  FtPreset *preset;
  FtDatasetOptions options;

  /* As typed. */
  char *representation, *space, *centring, *feet;
  char *world_up, *rest_up, *rest_forward, *euler_order;
} Request;

static void
clear_request(Request *self)
{
  char *texts[] = {self->output,      self->representation,     self->space,   self->centring,
                   self->feet,        self->world_up,           self->rest_up, self->rest_forward,
                   self->euler_order, self->options.labels_path};

  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(self->inputs);
  g_strfreev(self->options.foot_joints);
  g_strfreev(self->options.includes);
  g_strfreev(self->options.excludes);
  g_clear_pointer(&self->preset, ft_preset_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static void
add_array_options(GOptionContext *context, Request *self)
{
  FtDatasetOptions *options = &self->options;
  const GOptionEntry entries[] = {
      {"representation", 0, 0, G_OPTION_ARG_STRING, &self->representation,
       N_("Rotations as euler, quat, 6d (the default) or axisangle"), N_("NAME")},
      {"no-center-root", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &options->centres_root,
       N_("Do not subtract each clip’s first root position"), NULL},
      {"positions", 0, 0, G_OPTION_ARG_NONE, &options->has_positions, N_("Add positions"), NULL},
      {"position-space", 0, 0, G_OPTION_ARG_STRING, &self->space,
       N_("Positions of joints, or of End Sites too"), "joint|node"},
      {"position-centering", 0, 0, G_OPTION_ARG_STRING, &self->centring,
       N_("Where positions count from: world, skeleton or first"), N_("NAME")},
      {"velocities", 0, 0, G_OPTION_ARG_NONE, &options->has_velocities,
       N_("Add the joints’ velocities"), NULL},
      {"foot-contacts", 0, 0, G_OPTION_ARG_NONE, &options->has_contacts, N_("Add foot contacts"),
       NULL},
      {"foot-joints", 0, 0, G_OPTION_ARG_STRING, &self->feet, N_("The joints to find contacts for"),
       "A,B"},
      {"quaternions", 0, 0, G_OPTION_ARG_NONE, &options->has_quaternions,
       N_("Add quaternions beside the rotations"), NULL},
      {"labels", 0, 0, G_OPTION_ARG_FILENAME, &options->labels_path,
       N_("Add labels, from rows of a clip’s name and its class"), N_("FILE.csv")},
      {"float32", 0, 0, G_OPTION_ARG_NONE, &options->is_float32,
       N_("Store single precision, at half the size"), NULL},
      G_OPTION_ENTRY_NULL,
  };

  ft_cli_add_entries(g_option_context_get_main_group(context), entries);
}

static void
add_clip_options(GOptionContext *context, Request *self)
{
  FtDatasetOptions *options = &self->options;
  const GOptionEntry entries[] = {
      {"include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->includes,
       N_("Take only clips whose names match; may be repeated"), N_("GLOB")},
      {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->excludes,
       N_("Leave out clips whose names match; may be repeated"), N_("GLOB")},
      {"skip-errors", 0, 0, G_OPTION_ARG_NONE, &options->skips_errors,
       N_("Leave out files that cannot be read, with a warning each"), NULL},
      {"skip-problems", 0, 0, G_OPTION_ARG_NONE, &options->skips_problems,
       N_("Leave out clips that fail “check”, with a warning each"), NULL},
      {"keep-reference", 0, 0, G_OPTION_ARG_NONE, &options->keeps_reference,
       N_("Store a leading T-pose or other reference frame as if it were motion"), NULL},
      {"drop-reference", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &options->keeps_reference,
       N_("Leave it out, which is the default"), NULL},
      {"add-mirrored", 0, 0, G_OPTION_ARG_NONE, &options->adds_mirrored,
       N_("Follow each clip with its mirror image"), NULL},
      {"harmonize", 0, 0, G_OPTION_ARG_NONE, &options->harmonises,
       N_("Give all clips the commonest rate, axes and Euler order"), NULL},
      {"retarget-first", 0, 0, G_OPTION_ARG_NONE, &options->retargets,
       N_("Harmonise, and give all clips the first one’s bones"), NULL},
      {"target-world-up", 0, 0, G_OPTION_ARG_STRING, &self->world_up,
       N_("Turn every clip so that this is up, such as +y"), N_("AXIS")},
      {"target-rest-up", 0, 0, G_OPTION_ARG_STRING, &self->rest_up,
       N_("Turn every rest pose so that this is up"), N_("AXIS")},
      {"target-rest-forward", 0, 0, G_OPTION_ARG_STRING, &self->rest_forward,
       N_("Turn every rest pose to face this way"), N_("AXIS")},
      {"target-euler-order", 0, 0, G_OPTION_ARG_STRING, &self->euler_order,
       N_("Harmonise, to this Euler order"), "ZXY"},
      G_OPTION_ENTRY_NULL,
  };

  ft_cli_add_entries(g_option_context_get_main_group(context), entries);
}

/* The index of `text` among `names`, where a plus sign may be left out; `usual` without a text. */
static int
choose(const char *option, const char *text, const char *const *names, int usual, GError **error)
{
  if (text == NULL || *error != NULL)
    return usual;
  for (int i = 0; names[i] != NULL; i++) {
    if (g_ascii_strcasecmp(names[i] + (*names[i] == '+' && *text != '+'), text) == 0)
      return i;
  }

  g_autofree char *list = g_strjoinv(", ", (char **)names);

  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("--%s: “%s” is not one of %s"), option, text,
              list);
  return usual;
}

static gboolean
read_choices(Request *self, GError **error)
{
  FtDatasetOptions *options = &self->options;

  options->representation =
      choose("representation", self->representation, ft_representation_names, FT_SIX_D, error);
  options->position_space =
      choose("position-space", self->space, ft_position_space_names, FT_SPACE_JOINT, error);
  options->position_centring =
      choose("position-centering", self->centring, ft_centring_names, FT_CENTRE_WORLD, error);
  options->targets.world_up =
      choose("target-world-up", self->world_up, ft_direction_names, FT_NO_DIRECTION, error);
  options->targets.rest_up =
      choose("target-rest-up", self->rest_up, ft_direction_names, FT_NO_DIRECTION, error);
  options->targets.rest_forward =
      choose("target-rest-forward", self->rest_forward, ft_direction_names, FT_NO_DIRECTION, error);
  options->targets.euler_order =
      choose("target-euler-order", self->euler_order, ft_order_names, FT_NO_ORDER, error);
  options->foot_joints = self->feet != NULL ? g_strsplit(self->feet, ",", -1) : NULL;
  for (char **name = options->foot_joints; name != NULL && *name != NULL; name++)
    g_strstrip(*name);

  /* An option that refines another turns that one on. */
  options->has_positions |= self->space != NULL || self->centring != NULL;
  options->has_contacts |= self->feet != NULL;
  options->harmonises |= options->retargets || self->euler_order != NULL;
  return *error == NULL && ft_dataset_options_check(options, error);
}

static FtExit
parse(Request *self, char **arguments)
{
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
       N_("The file to write: .npz, .hdf5 or .h5"), N_("OUTPUT")},
      {"force", 0, 0, G_OPTION_ARG_NONE, &self->force, N_("Replace an existing file"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = ft_cli_new_context(
      _("FOLDER… -o OUTPUT"), _("Turn clips into a training set that pybvh-ml opens."), entries);
  g_autoptr(GError) error = NULL;

  add_array_options(context, self);
  add_clip_options(context, self);
  ft_cli_add_jobs_option(context, &self->n_workers);
  ft_cli_add_preset_options(context, &self->preset);

  FtExit status = ft_cli_parse(context, arguments, &self->inputs);

  if (status != FT_EXIT_DONE)
    return status;
  if (self->inputs[0] == NULL || self->output == NULL)
    return ft_cli_fail_usage(_("name a folder, and an output with -o"));
  if (g_strv_contains((const char *const *)self->inputs, "-"))
    return ft_cli_fail_usage(_("standard input has no name, so it cannot go into a dataset"));
  if (self->preset->scales->len > 1)
    return ft_cli_fail_usage(_("this command takes one scale; choose it with a single --scale"));
  if (!read_choices(self, &error) || (!self->force && !ft_cli_check_is_new(self->output, &error)))
    return ft_cli_fail(error);
  return FT_EXIT_DONE;
}

static void
print_job(FtJob *job, gpointer bar)
{
  if (job->warnings->len > 0 || job->error != NULL)
    ft_cli_bar_erase(bar);
  ft_cli_print_warnings(job->warnings);
  if (job->error != NULL)
    g_printerr(_("%s; the file is skipped (warning)\n"), job->error->message);
}

static void
print_summary(const FtDatasetSummary *summary, const char *name)
{
  for (guint i = 0; i < summary->notes->len; i++) {
    const FtNote *note = &g_array_index(summary->notes, FtNote, i);

    if (note->remedy != NULL)
      g_printerr(_("%s: %s; see %s (warning)\n"), name, note->text, note->remedy);
    else
      g_printerr(_("%s: %s (warning)\n"), name, note->text);
  }

  g_autofree char *count = g_strdup_printf("%" G_GUINT64_FORMAT, summary->n_frames);
  g_autofree char *frames =
      g_strdup_printf(ngettext("%s frame", "%s frames", summary->n_frames), count);

  g_printerr(ngettext("Wrote %u clip (%s) to %s", "Wrote %u clips (%s) to %s", summary->n_clips),
             summary->n_clips, frames, name);
  if (summary->n_skipped > 0)
    g_printerr(ngettext("; %u file skipped", "; %u files skipped", summary->n_skipped),
               summary->n_skipped);
  if (summary->n_left_out > 0)
    g_printerr(
        ngettext("; %u left out by the check", "; %u left out by the check", summary->n_left_out),
        summary->n_left_out);
  g_printerr("\n");
}

/* A mistyped --exclude would leave a held-out clip in the set. */
static void
warn_of_idle_pattern(const GPtrArray *inputs, char **patterns)
{
  const char *pattern = ft_inputs_find_idle_pattern(inputs, patterns);
  g_autofree char *shown = pattern != NULL ? ft_path_to_text(pattern) : NULL;

  if (shown != NULL)
    g_printerr(_("“%s” matches no clip (warning)\n"), shown);
}

/* Otherwise each clip's arrays go back to the system, and the next clip's pages fault in anew. */
static void
keep_freed_memory(void)
{
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
#endif
}

FtExit
ft_command_dataset(char **arguments)
{
  g_auto(Request) request = {.options = FT_DATASET_OPTIONS_INIT};
  FtExit status = parse(&request, arguments);

  if (status != FT_EXIT_DONE)
    return status;

  FtCliBar bar = {0};
  FtBatchOptions batch = {request.preset, .n_workers = request.n_workers,
                          .progress = ft_cli_bar_draw, .finished = print_job, .data = &bar};
  g_autoptr(GPtrArray) inputs = ft_cli_find_inputs(request.inputs, request.preset, NULL);
  g_autoptr(FtDataset) dataset = ft_dataset_new(inputs, &request.options, &batch);
  g_autoptr(GFile) file = g_file_new_for_path(request.output);
  g_autofree char *name = ft_path_to_text(request.output);
  g_autoptr(GError) error = NULL;

  warn_of_idle_pattern(inputs, request.options.includes);
  warn_of_idle_pattern(inputs, request.options.excludes);
  keep_freed_memory();
  ft_dataset_write(dataset, file, name, ft_cli_defer_signals(), &error);
  ft_cli_bar_erase(&bar);
  ft_cli_resume_signals();

  const GPtrArray *misfits = ft_dataset_get_misfits(dataset);

  for (guint i = 0; i < misfits->len; i++)
    ft_cli_fail(misfits->pdata[i]);
  if (error != NULL)
    return ft_cli_fail(error);
  print_summary(ft_dataset_get_summary(dataset), name);
  return FT_EXIT_DONE;
}
