/* What the command-line programs share: options, messages, exit codes and standard streams. */
#pragma once

#include "ft-result.h"

#include <json-glib/json-glib.h>

typedef enum {
  FT_EXIT_DONE,
  FT_EXIT_USAGE,
  FT_EXIT_VALUE,
  FT_EXIT_FILE,
  FT_EXIT_PROBLEM,
} FtExit;

/* A command's arguments start with its own name. */
typedef FtExit FtCommand(char **arguments);

FtCommand ft_command_info;
FtCommand ft_command_convert;
FtCommand ft_command_check;

void ft_cli_init(void);

/* Prints the error, and returns the exit code for it. */
FtExit ft_cli_fail(const GError *error);
FtExit ft_cli_fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A context with a command's own options; `operands` follows the command's name in the help. */
GOptionContext *ft_cli_new_context(const char *operands, const char *summary,
                                   const GOptionEntry *entries);

/* Adds an option for every setting. Parsing then changes `*recipe`. */
void ft_cli_add_recipe_options(GOptionContext *context, FtRecipe **recipe);

/* Sets `*operands` to the arguments that are not options. Prints any failure. */
FtExit ft_cli_parse(GOptionContext *context, char **arguments, char ***operands);

/* What messages call a path. */
char *ft_cli_name_path(const char *path);

/* "-" is standard input or output. Errors start with the path. */
FtClip *ft_cli_load(const char *path, GPtrArray *warnings, GError **error);
gboolean ft_cli_save(FtClip *clip, const FtFormat *format, const char *path, GError **error);

/* Loads a path and applies a recipe to it, printing the warnings of both. */
FtResult *ft_cli_load_result(const char *path, FtRecipe *recipe, const FtFormat *format,
                             GError **error);

/* FALSE, with an error that names --force, if the path is a file already. */
gboolean ft_cli_check_is_new(const char *path, GError **error);

void ft_cli_print_warnings(const GPtrArray *warnings);

/* One object on one line, in UTF-8 whatever the locale. */
void ft_cli_print_json(JsonBuilder *builder);
