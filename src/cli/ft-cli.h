/* What the command-line programs share: options, messages, exit codes and standard streams. */
#pragma once

#include "ft-claims.h"
#include "ft-result.h"

#include <gmodule.h>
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
G_MODULE_EXPORT FtCommand ft_command_render;
G_MODULE_EXPORT FtCommand ft_command_dataset;

/* Returns main()'s arguments, for the rest of the program to use in their place. */
char **ft_cli_init(char **argv);

/* Prints the error, and returns the exit code for it. A closed pipe ends the program quietly. */
FtExit ft_cli_fail(const GError *error);
FtExit ft_cli_get_exit(const GError *error);
FtExit ft_cli_fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A context with a command's own options; `operands` follows the command's name in the help. */
GOptionContext *ft_cli_new_context(const char *operands, const char *summary,
                                   const GOptionEntry *entries);

/* Every option is added by this, so that parsing knows which take a value. */
void ft_cli_add_entries(GOptionGroup *group, const GOptionEntry *entries);

/* Adds --preset and an option for every setting. Parsing sets `*preset`, which starts NULL. */
void ft_cli_add_preset_options(GOptionContext *context, FtPreset **preset);

/* The same for a command that takes one scale. */
void ft_cli_add_recipe_options(GOptionContext *context, FtPreset **preset);

/* Sets `*operands` to the arguments that are not options. Prints any failure. */
FtExit ft_cli_parse(GOptionContext *context, char **arguments, char ***operands);

/* "-" is standard input. Errors start with the path. */
FtClip *ft_cli_load(const char *path, FtWarnings *warnings, GError **error);

/* As ft_inputs_find(), from operands. */
GPtrArray *ft_cli_find_inputs(char **paths, const FtPreset *preset, GFile *skipped);

/* The same for one file, which fails if that is a project with several cuts. */
FtInput *ft_cli_find_one(const char *path, const FtPreset *preset, GError **error);

/* Loads `input`, applies the recipe and writes the result to `path`, unless that is NULL. It prints
 * the warnings of all three. */
FtResult *ft_cli_convert(FtInput *input, FtRecipe *recipe, FtRig2dView view, const char *path,
                         gboolean force, GError **error);

/* FALSE if `path` is a file that is read, unless that is `input` and `replace` allows it. */
gboolean ft_cli_check_is_not_read(const char *path, FtInput *input, const FtPreset *preset,
                                  FtReplace replace, GError **error);

/* Whether one file that is made from all the inputs may go to `path`. */
gboolean ft_cli_may_write_for(const char *path, const GPtrArray *inputs, const FtPreset *preset,
                              gboolean force, GError **error);

/* FALSE, with an error that names --force, if the path is a file already. */
gboolean ft_cli_check_is_new(const char *path, GError **error);

/* Between these two, Ctrl+C or a request to end cancels instead, so that a write can clean up after
 * itself. The second then ends the program as the signal would have. */
GCancellable *ft_cli_defer_signals(void);
void ft_cli_resume_signals(void);

/* Ends the program, since its results have nowhere to go: quietly if their reader has left, and
 * otherwise with FT_EXIT_FILE. While signals are deferred, so is this. */
void ft_cli_give_up(gboolean has_reader_left);
gboolean ft_cli_has_given_up(void);

void ft_cli_print_warnings(const FtWarnings *warnings);

/* Adds the keys that tell how a clip was understood: its up axis, its unit and the warnings. */
void ft_cli_add_reading(JsonBuilder *json, const FtClip *clip, const FtWarnings *warnings);

/* Each only with --in-place: the speed at which a game must move the figure. */
void ft_cli_add_removed_speed(JsonBuilder *json, const FtResult *result);
void ft_cli_print_removed_speed(const FtResult *result);

/* To standard output as they are, whatever the locale. */
void ft_cli_put(const char *bytes);

/* One object on one line, in UTF-8 whatever the locale. */
void ft_cli_print_json(JsonBuilder *builder);
