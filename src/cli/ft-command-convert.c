#include "ft-cli-batch.h"

#include "ft-combine.h"
#include "ft-error.h"
#include "ft-path-text.h"
#include "ft-system.h"

#include <glib/gi18n.h>

typedef struct {
  char **inputs;
  char *output;
  char *pattern;
  char *view;
  gboolean force;
  gboolean combine, separate;
  gboolean names_format;
  int n_workers;
  FtPreset *preset;
} Request;

static void
clear_request(Request *self)
{
  g_strfreev(self->inputs);
  g_free(self->output);
  g_free(self->pattern);
  g_free(self->view);
  g_clear_pointer(&self->preset, ft_preset_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static gboolean
override(FtPreset *preset, const char *key, const char *text, GError **error)
{
  if (text == NULL || ft_preset_set(preset, key, text, error))
    return TRUE;
  g_prefix_error(error, "--%s: ", key);
  return FALSE;
}

static FtExit
parse(Request *self, char **arguments)
{
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
       N_("The file to write, or the folder for several"), N_("OUTPUT")},
      {"name", 0, 0, G_OPTION_ARG_STRING, &self->pattern,
       N_("Names in a folder, made with {name}, {scale} and {fps}"), N_("PATTERN")},
      {"view", 0, 0, G_OPTION_ARG_STRING, &self->view, N_("The side that a 2D rig is seen from"),
       "front|side"},
      {"combine", 0, 0, G_OPTION_ARG_NONE, &self->combine,
       N_("Write all the clips as the animations of one .glb or .fbx"), NULL},
      {"no-combine", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &self->separate},
      {"force", 0, 0, G_OPTION_ARG_NONE, &self->force, N_("Replace existing files"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = ft_cli_new_context(
      _("INPUT… -o OUTPUT"), _("Edit clips, or whole folders, and write the results."), entries);
  g_autoptr(GError) error = NULL;

  ft_cli_add_jobs_option(context, &self->n_workers);

  ft_cli_add_preset_options(context, &self->preset);
  FtExit status = ft_cli_parse(context, arguments, &self->inputs);

  if (status != FT_EXIT_DONE)
    return status;
  if (self->inputs[0] == NULL || self->output == NULL || *self->output == '\0')
    return ft_cli_fail_usage(_("name an input, and an output with -o"));
  if (!override(self->preset, "name", self->pattern, &error) ||
      !override(self->preset, "view", self->view, &error))
    return ft_cli_fail(error);
  self->preset->combines = (self->preset->combines || self->combine) && !self->separate;
  self->names_format = g_hash_table_contains(self->preset->given, "format") &&
                       ft_recipe_get_format(self->preset->recipe) != NULL;
  return FT_EXIT_DONE;
}

/* --format, then the file's ending, then the preset. */
static const FtFormat *
choose_format(const Request *self, GError **error)
{
  const FtFormat *format = !self->names_format ? ft_format_for_path(self->output) : NULL;
  g_autoptr(GFile) file = g_file_new_for_path(self->output);
  g_autofree char *name = ft_path_to_text(self->output);

  if (format != NULL)
    return format;
  if (ft_recipe_get_format(self->preset->recipe) != NULL)
    return ft_recipe_get_format(self->preset->recipe);
  if (g_str_equal(self->output, "-") || ft_system_is_device(file, NULL))
    return ft_formats;
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
              _("“%s” names no format that Footing writes; for a folder, end it with a slash"),
              name);
  return NULL;
}

static FtExit
convert_to_file(const Request *self)
{
  g_autoptr(GError) error = NULL;
  const FtFormat *format = choose_format(self, &error);
  g_autoptr(FtInput) input =
      format != NULL ? ft_cli_find_one(self->inputs[0], self->preset, &error) : NULL;

  if (input == NULL ||
      !ft_cli_check_is_not_read(self->output, input, self->preset, FT_REPLACE_OWN_SOURCE, &error) ||
      (!self->force && !ft_cli_check_is_new(self->output, &error)))
    return ft_cli_fail(error);

  g_autoptr(FtRecipe) recipe = ft_preset_lay_over(self->preset, 0, input->recipe);

  ft_recipe_set_format(&recipe, format);

  g_autoptr(FtResult) result =
      ft_cli_convert(input, recipe, self->preset->view, self->output, self->force, &error);

  return result != NULL ? FT_EXIT_DONE : ft_cli_fail(error);
}

static gboolean
names_a_folder(const char *path)
{
  return !g_str_equal(path, "-") && *path != '\0' &&
         (G_IS_DIR_SEPARATOR(path[strlen(path) - 1]) || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static FtExit
combine(const Request *self)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GFile) file = g_file_new_for_path(self->output);
  g_autofree char *name = ft_path_to_text(self->output);

  if (names_a_folder(self->output) || g_str_equal(self->output, "-") ||
      self->preset->scales->len > 1)
    return ft_cli_fail_usage(_("--combine writes one file, at one scale"));

  g_autoptr(GPtrArray) inputs = ft_cli_find_inputs(self->inputs, self->preset, NULL);
  const FtFormat *format = choose_format(self, &error);

  if (format == NULL ||
      !ft_cli_may_write_for(self->output, inputs, self->preset, self->force, &error))
    return ft_cli_fail(error);
  ft_combine(inputs, self->preset, format, &(FtOutput){file, .name = name}, warnings,
             ft_cli_defer_signals(), &error);
  ft_cli_resume_signals();
  ft_cli_print_warnings(warnings);
  return error == NULL ? FT_EXIT_DONE : ft_cli_fail(error);
}

static FtExit
convert_to_folder(const Request *self)
{
  g_autoptr(GFile) folder = g_file_new_for_path(self->output);
  g_autofree char *name = ft_path_to_text(self->output);
  FtBatchOptions options = {self->preset, folder, name,
                            self->force ? FT_REPLACE_OWN_SOURCE : FT_REPLACE_NOTHING,
                            .n_workers = self->n_workers};

  if (g_strv_contains((const char *const *)self->inputs, "-"))
    return ft_cli_fail_usage(_("standard input has no name, so it cannot go into a folder"));
  if (!names_a_folder(self->output) &&
      (g_str_equal(self->output, "-") || ft_format_for_path(self->output) != NULL))
    return ft_cli_fail_usage(_("-o must name a folder here, and “%s” names a file"), name);

  FtCliTally tally = ft_cli_run_batch(self->inputs, &options);

  ft_cli_print_summary(
      &tally, g_strdup_printf(ngettext("Wrote %u file to %s", "Wrote %u files to %s", tally.n_done),
                              tally.n_done, name));
  return tally.status;
}

FtExit
ft_command_convert(char **arguments)
{
  g_auto(Request) request = {NULL};
  FtExit status = parse(&request, arguments);

  if (status != FT_EXIT_DONE)
    return status;
  if (request.preset->combines)
    return combine(&request);
  if (request.inputs[1] != NULL || request.preset->scales->len > 1 || request.pattern != NULL ||
      g_file_test(request.inputs[0], G_FILE_TEST_IS_DIR) || names_a_folder(request.output))
    return convert_to_folder(&request);
  return convert_to_file(&request);
}
