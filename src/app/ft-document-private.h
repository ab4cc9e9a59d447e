#pragma once

#include "ft-document.h"
#include "ft-lane.h"

struct _FtDocument {
  GObject parent_instance;

  GFile *file;
  char *name;
  GPtrArray *warnings;
  GFile *saved_file;
  FtRecipe *saved_recipe;
  FtRecipe *unedited_recipe;

  GPtrArray *history; /* Of recipes; never empty. */
  guint present;
  gboolean step_is_open; /* Whether a continuing edit may replace the present recipe. */

  gboolean as_uploaded;
  FtSlRoute route;

  FtLane *evaluating, *judging, *fixing;
  FtEvaluation *evaluation;
  char *problem;
  FtEvaluation *judged; /* What the two below are of. */
  FtVerdict *verdict;
  FtAnalysis *source_analysis;
};

/* Starts afresh from an evaluation, unmodified and with no history. */
void ft_document_replace(FtDocument *self, GFile *file, GPtrArray *warnings,
                         FtEvaluation *evaluation, FtRecipe *unedited_recipe);
void ft_document_mark_saved(FtDocument *self, GFile *file, FtRecipe *recipe);
