#include "ft-cli.h"

#include "config.h"
#include "ft-error.h"

#include <glib/gi18n.h>
#include <string.h>

GOptionContext *
ft_cli_new_context(const char *operands, const char *summary, const GOptionEntry *entries)
{
  GOptionContext *context = g_option_context_new(operands);

  g_option_context_set_summary(context, summary);
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  return context;
}

static gboolean
set_option(const char *option, const char *text, gpointer recipe, GError **error)
{
  /* GLib also takes a long option with its group's name in front. */
  const char *name = option + strlen(g_str_has_prefix(option, "--recipe-") ? "--recipe-" : "--");

  if (ft_recipe_set_from_text(recipe, name, text != NULL ? text : "true", error))
    return TRUE;
  g_prefix_error(error, "%s: ", option);
  return FALSE;
}

void
ft_cli_add_recipe_options(GOptionContext *context, FtRecipe **recipe)
{
  GOptionGroup *group =
      g_option_group_new("recipe", _("Recipe:"), _("Show the recipe’s options"), recipe, NULL);

  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    int flags = setting->type == FT_SETTING_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
    GOptionEntry entries[] = {
        {setting->name, 0, flags | G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, set_option,
         setting->help, setting->placeholder},
        G_OPTION_ENTRY_NULL,
    };

    g_option_group_add_entries(group, entries);
  }
  g_option_context_add_group(context, group);
}

FtExit
ft_cli_parse(GOptionContext *context, char **arguments, char ***operands)
{
  g_auto(GStrv) rest = g_strdupv(arguments);
  g_autoptr(GError) error = NULL;
  const GOptionEntry remaining[] = {
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, operands, NULL, NULL},
      G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries(context, remaining, NULL);
  if (!g_option_context_parse_strv(context, &rest, &error))
    return error->domain == FT_ERROR ? ft_cli_fail(error) : ft_cli_fail_usage("%s", error->message);
  if (*operands == NULL)
    *operands = g_new0(char *, 1);
  return FT_EXIT_DONE;
}
