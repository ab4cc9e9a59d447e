/* What `check` prints for one file. */
#pragma once

#include "ft-cli.h"
#include "ft-verdict.h"

/* Returns FT_EXIT_PROBLEM if the verdict has a problem that is more than advice. */
FtExit ft_cli_print_report(const char *name, const FtVerdict *verdict, gboolean as_json);
