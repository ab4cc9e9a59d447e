#include "ft-cli.h"

#include "ft-cuts.h"
#include "ft-error.h"
#include "ft-fix.h"
#include "ft-json.h"
#include "ft-output.h"
#include "ft-path-text.h"
#include "ft-system.h"

#include <glib/gi18n.h>

FtExit
ft_cli_get_exit(const GError *error)
{
  if (g_error_matches(error, FT_ERROR, FT_ERROR_USAGE))
    return FT_EXIT_USAGE;
  return g_error_matches(error, FT_ERROR, FT_ERROR_VALUE) ? FT_EXIT_VALUE : FT_EXIT_FILE;
}

FtExit
ft_cli_fail(const GError *error)
{
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    ft_cli_give_up(TRUE);
  else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_printerr(_("%s; --force replaces it\n"), error->message);
  else
    g_printerr("%s\n", error->message);
  return ft_cli_get_exit(error);
}

FtExit
ft_cli_fail_usage(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_printerr("%s: %s\n", g_get_prgname(), message);
  g_printerr(_("Try “%s --help”.\n"), g_get_prgname());
  return FT_EXIT_USAGE;
}

static FtInput *
new_input(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *name = ft_path_to_text(path);
  FtInput *input = ft_input_new(file, name);

  if (g_str_equal(path, "-"))
    input->stream = ft_system_open_standard_input();
  return input;
}

FtClip *
ft_cli_load(const char *path, FtWarnings *warnings, GError **error)
{
  g_autoptr(FtInput) input = new_input(path);

  return ft_input_load(input, warnings, NULL, error);
}

GPtrArray *
ft_cli_find_inputs(char **paths, const FtPreset *preset, GFile *skipped)
{
  g_autoptr(GPtrArray) roots = ft_inputs_new();

  for (char **path = paths; *path != NULL; path++) {
    FtInput *root = new_input(*path);

    root->cut = g_strdup(preset->cut);
    root->is_whole = preset->wants_one_take || ft_recipe_get(preset->recipe, "take") != NULL;
    g_ptr_array_add(roots, root);
  }
  return ft_inputs_find(roots, NULL, skipped, NULL);
}

FtInput *
ft_cli_find_one(const char *path, const FtPreset *preset, GError **error)
{
  g_autoptr(FtInput) input = new_input(path);

  input->id = input->stream == NULL ? ft_file_query_id(input->file) : NULL;
  if (!ft_file_is_project(input->file))
    return g_steal_pointer(&input);

  g_autoptr(GPtrArray) cuts = ft_cuts_load(input, preset->cut, NULL);

  if (input->error != NULL)
    g_propagate_error(error, g_error_copy(input->error));
  else if (cuts->len > 1)
    g_set_error(error, FT_ERROR, FT_ERROR_USAGE,
                _("%s: it has several cuts; choose one with --cut, or write them all to a folder "
                  "or with --combine"),
                input->name);
  else
    return ft_input_ref(cuts->pdata[0]);
  return NULL;
}

FtResult *
ft_cli_convert(FtInput *input, FtRecipe *recipe, FtRig2dView view, const char *path, gboolean force,
               GError **error)
{
  g_autofree char *name = path != NULL ? ft_path_to_text(path) : NULL;
  gboolean is_piped = g_strcmp0(path, "-") == 0;
  g_autoptr(GFile) file = path != NULL && !is_piped ? g_file_new_for_path(path) : NULL;
  g_autoptr(GOutputStream) stream = is_piped ? ft_system_open_standard_output() : NULL;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(FtClip) source = ft_input_load(input, warnings, NULL, error);
  g_autoptr(FtClaims) claims = ft_claims_new();
  FtOutput output = {file, stream, view, input->name, name, .claims = claims, .replaces = force};

  if (source == NULL)
    return NULL;
  ft_claims_add_source(claims, input);
  ft_claims_add_recipe(claims, recipe);

  FtResult *result = ft_output_write(&output, source, recipe, warnings,
                                     file != NULL ? ft_cli_defer_signals() : NULL, error);

  if (file != NULL)
    ft_cli_resume_signals();
  ft_cli_print_warnings(warnings);
  return result;
}

gboolean
ft_cli_check_is_not_read(const char *path, FtInput *input, const FtPreset *preset,
                         FtReplace replace, GError **error)
{
  g_autofree char *name = ft_path_to_text(path);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtClaims) claims = ft_claims_new();

  ft_claims_add_source(claims, input);
  ft_claims_add_preset(claims, preset);
  if (g_str_equal(path, "-") || ft_claims_check_file(claims, file, input, replace, error))
    return TRUE;
  g_prefix_error(error, "%s: ", name);
  return FALSE;
}

gboolean
ft_cli_may_write_for(const char *path, const GPtrArray *inputs, const FtPreset *preset,
                     gboolean force, GError **error)
{
  g_autoptr(FtClaims) claims = ft_claims_new();
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *name = ft_path_to_text(path);

  ft_claims_add_preset(claims, preset);
  return ft_claims_check_joint_output(claims, inputs, file, name,
                                      force ? FT_REPLACE_OLD_FILES : FT_REPLACE_NOTHING, error);
}

gboolean
ft_cli_check_is_new(const char *path, GError **error)
{
  g_autofree char *name = ft_path_to_text(path);
  g_autoptr(GFile) file = g_file_new_for_path(path);

  if (g_str_equal(path, "-") || ft_system_is_device(file, NULL))
    return TRUE;
  if (!ft_system_check_path(file, error)) {
    g_prefix_error(error, "%s: ", name);
    return FALSE;
  }
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS, "%s: %s", name, _("the file exists"));
  return FALSE;
}

void
ft_cli_print_warnings(const FtWarnings *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    g_printerr(g_str_equal(warnings->at[i].code, FT_FIXED) ? "%s\n" : _("%s (warning)\n"),
               warnings->at[i].message);
}

void
ft_cli_add_reading(JsonBuilder *json, const FtClip *clip, const FtWarnings *warnings)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  json_builder_add_string_value(json_builder_set_member_name(json, "up"), ft_up_names[info->up]);
  json_builder_add_double_value(json_builder_set_member_name(json, "metres_per_unit"),
                                info->metres_per_unit);
  json_builder_add_boolean_value(json_builder_set_member_name(json, "fps_guessed"),
                                 info->rate_is_guess);
  json_builder_begin_array(json_builder_set_member_name(json, "warnings"));
  for (guint i = 0; i < warnings->len; i++)
    json_builder_add_string_value(json, warnings->at[i].message);
  json_builder_end_array(json);
  json_builder_begin_array(json_builder_set_member_name(json, "warning_codes"));
  for (guint i = 0; i < warnings->len; i++)
    json_builder_add_string_value(json, warnings->at[i].code);
  json_builder_end_array(json);
}

void
ft_cli_add_removed_speed(JsonBuilder *json, const FtResult *result)
{
  if (ft_recipe_get_flag(result->recipe, "in-place"))
    json_builder_add_double_value(json_builder_set_member_name(json, "removed_speed_m_per_s"),
                                  round(result->removed_speed * 1e4) / 1e4);
}

void
ft_cli_print_removed_speed(const FtResult *result)
{
  if (ft_recipe_get_flag(result->recipe, "in-place"))
    g_print(_("  In place removed %.2f m/s of travel.\n"), result->removed_speed);
}

void
ft_cli_print_json(JsonBuilder *builder)
{
  g_autoptr(JsonNode) root = json_builder_get_root(builder);
  g_autofree char *text = ft_json_to_text(json_node_get_object(root));
  g_autofree char *line = g_strconcat(text, "\n", NULL);

  ft_cli_put(line);
}
