/* What `check` does for one file. Judging prints nothing, so any thread may do it. */
#pragma once

#include "ft-cli.h"
#include "ft-verdict.h"

/* A negative tolerance means the default. Warnings and errors start with the path. */
FtVerdict *ft_cli_judge(const char *path, FtRecipe *recipe, double tolerance_mm,
                        GPtrArray *warnings, GError **error);

/* Returns FT_EXIT_PROBLEM if the verdict has a problem that is more than advice. */
FtExit ft_cli_print_report(const char *path, const FtVerdict *verdict, gboolean as_json);
