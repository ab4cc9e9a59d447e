#include "ft-report.h"

#include <glib/gi18n.h>

static gboolean
parse_tolerance(const char *text, double *tolerance_mm, GError **error)
{
  static const FtSetting setting = {"tolerance", FT_SETTING_NUMBER, .maximum = 1e6};
  g_autoptr(GVariant) value = NULL;

  if (text != NULL && !ft_setting_parse(&setting, text, &value, error)) {
    g_prefix_error(error, "--tolerance: ");
    return FALSE;
  }
  *tolerance_mm = value != NULL ? g_variant_get_double(value) : -1;
  return TRUE;
}

static FtExit
check(const char *path, FtRecipe *recipe, double tolerance_mm, gboolean as_json)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(FtVerdict) verdict = ft_cli_judge(path, recipe, tolerance_mm, warnings, &error);

  ft_cli_print_warnings(warnings);
  return verdict != NULL ? ft_cli_print_report(path, verdict, as_json) : ft_cli_fail(error);
}

FtExit
ft_command_check(char **arguments)
{
  gboolean as_json = FALSE;
  g_autofree char *tolerance = NULL;
  const GOptionEntry entries[] = {
      {"tolerance", 0, 0, G_OPTION_ARG_FILENAME, &tolerance,
       N_("How many millimetres off the floor still count as on it"), "MM"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object for each file"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(GOptionContext) context = ft_cli_new_context(
      _("INPUT…"), _("Say whether clips float, sink or slide on an avatar."), entries);
  g_auto(GStrv) paths = NULL;
  g_autoptr(GError) error = NULL;
  double tolerance_mm;

  ft_cli_add_recipe_options(context, &recipe);

  FtExit status = ft_cli_parse(context, arguments, &paths);

  if (status != FT_EXIT_DONE)
    return status;
  if (!parse_tolerance(tolerance, &tolerance_mm, &error))
    return ft_cli_fail(error);
  if (paths[0] == NULL)
    return ft_cli_fail_usage(_("no file is named"));

  for (char **path = paths; *path != NULL; path++) {
    FtExit outcome = check(*path, recipe, tolerance_mm, as_json);

    /* A file that was not judged outranks a problem in one that was. */
    if (outcome != FT_EXIT_DONE && (status == FT_EXIT_DONE || status == FT_EXIT_PROBLEM))
      status = outcome;
  }
  return status;
}
