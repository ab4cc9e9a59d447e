/* What `check` prints for one file. */
#pragma once

#include "ft-cli.h"
#include "ft-measures.h"
#include "ft-preflight.h"

typedef struct FtReport FtReport;

struct FtReport {
  FtVerdict *verdict;
  FtMeasures measures; /* Only for JSON or a table. */
  /* The rest may be NULL. */
  FtPreflight *preflight;
  FtReport *partner;
  GStrv avpos;
  FtVec3 sit_change;
};

/* Whether either avatar has one that is more than advice. */
gboolean ft_report_has_problem(const FtReport *self);

void ft_cli_print_report(const char *name, const FtReport *report, const FtWarnings *warnings,
                         gboolean as_json);

/* To a hundredth of a millimetre, and never −0. */
double ft_cli_to_mm(double metres);
