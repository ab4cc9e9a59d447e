#include "config.h"
#include "ft-cli.h"
#include "ft-program.h"

#include <glib/gi18n.h>

/* Runs ft_command_NAME() of the module footing-NAME, which stays loaded. */
static FtExit
run_module(char **arguments)
{
  g_autofree char *folder = ft_program_find_folder(MODULEDIR, "src/cli");
  g_autofree char *name = g_strconcat("footing-", arguments[0], "." G_MODULE_SUFFIX, NULL);
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *symbol = g_strconcat("ft_command_", arguments[0], NULL);
  GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  FtCommand *command = NULL;

  if (module != NULL && g_module_symbol(module, symbol, (gpointer *)&command))
    return command(arguments);

  g_autofree char *cause = g_utf8_make_valid(g_module_error(), -1);

  g_printerr(_("%s: this command is not fully installed: %s\n"), g_get_prgname(), cause);
  return FT_EXIT_FILE;
}

static const struct {
  const char *name;
  FtCommand *run;
  const char *help;
} commands[] = {
    {"info", ft_command_info, N_("Describe clips")},
    {"convert", ft_command_convert, N_("Resize, resample, trim and convert clips")},
    {"check", ft_command_check, N_("Say whether clips float, sink or slide")},
    {"render", run_module, N_("Draw a frame as a PNG picture")},
    {"dataset", run_module, N_("Turn a folder of clips into a training set")},
};

static FtExit
print_help(void)
{
  g_print("%s\n\n", _("Usage: footing-cli COMMAND [OPTION…]"));
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    g_print("  %-10s%s\n", commands[i].name, _(commands[i].help));
  g_print("\n%s\n", _("“footing-cli COMMAND --help” lists a command’s options."));
  return FT_EXIT_DONE;
}

static FtExit
run(char **arguments)
{
  const char *word = arguments[0];

  if (g_strcmp0(word, "help") == 0 && arguments[1] != NULL) {
    word = arguments[1];
    arguments[0] = arguments[1];
    arguments[1] = "--help";
  }

  for (size_t i = 0; word != NULL && i < G_N_ELEMENTS(commands); i++) {
    if (g_str_equal(word, commands[i].name)) {
      g_autofree char *name = g_strconcat("footing-cli ", word, NULL);

      g_set_prgname(name);
      return commands[i].run(arguments);
    }
  }

  g_set_prgname("footing-cli");
  if (word == NULL)
    return ft_cli_fail_usage(_("no command is named"));
  if (g_str_equal(word, "--help") || g_str_equal(word, "-h") || g_str_equal(word, "help"))
    return print_help();
  if (g_str_equal(word, "--version")) {
    g_print("footing-cli %s\n", PACKAGE_VERSION);
    return FT_EXIT_DONE;
  }

  g_autofree char *shown = g_utf8_make_valid(word, -1);

  return ft_cli_fail_usage(_("there is no command “%s”"), shown);
}

int
main(int argc, char **argv)
{
  return run(ft_cli_init(argv) + MIN(argc, 1));
}
