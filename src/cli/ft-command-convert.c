#include "ft-cli.h"

#include <glib/gi18n.h>

FtExit
ft_command_convert(char **arguments)
{
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The file to write"), N_("OUTPUT")},
      {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, N_("The format to write"), N_("NAME")},
      {"force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Replace existing files"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(GOptionContext) context =
      ft_cli_new_context(_("INPUT -o OUTPUT"), _("Edit a clip and write the result."), entries);
  g_auto(GStrv) inputs = NULL;
  g_autoptr(GError) error = NULL;

  ft_cli_add_recipe_options(context, &recipe);

  FtExit status = ft_cli_parse(context, arguments, &inputs);

  if (status != FT_EXIT_DONE)
    return status;
  if (g_strv_length(inputs) != 1 || output == NULL)
    return ft_cli_fail_usage(_("name one input, and an output with -o"));

  const FtFormat *format = format_name != NULL        ? ft_format_find(format_name)
                           : g_str_equal(output, "-") ? ft_formats
                                                      : ft_format_for_path(output);

  if (format == NULL) {
    g_printerr(_("“%s” names no format that Footing writes\n"),
               format_name != NULL ? format_name : output);
    return FT_EXIT_VALUE;
  }
  if (!force && !ft_cli_check_is_new(output, &error))
    return ft_cli_fail(error);

  g_autoptr(FtResult) result = ft_cli_load_result(inputs[0], recipe, format, &error);

  if (result == NULL || !ft_cli_save(result->clip, format, output, &error))
    return ft_cli_fail(error);
  return FT_EXIT_DONE;
}
