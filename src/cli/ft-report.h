/* What `check` prints for one file. */
#pragma once

#include "ft-cli.h"
#include "ft-preflight.h"

/* Returns FT_EXIT_PROBLEM if either has a problem that is more than advice. `preflight` is NULL for
 * a clip that is not meant for Second Life. */
FtExit ft_cli_print_report(const char *name, const FtVerdict *verdict, const FtPreflight *preflight,
                           const FtWarnings *warnings, gboolean as_json);
