/* What `check` prints for one file. */
#pragma once

#include "ft-cli.h"
#include "ft-preflight.h"

typedef struct FtReport FtReport;

struct FtReport {
  FtVerdict *verdict;
  /* The rest may be NULL. */
  FtPreflight *preflight;
  FtReport *partner;
  GStrv avpos;
  FtVec3 sit_change;
};

/* Returns FT_EXIT_PROBLEM if either avatar has one that is more than advice. */
FtExit ft_cli_print_report(const char *name, const FtReport *report, const FtWarnings *warnings,
                           gboolean as_json);
