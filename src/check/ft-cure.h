/* One change to a recipe for each cause that Fix can mend. */
#pragma once

#include "ft-verdict.h"

typedef struct {
  FtRecipe *recipe; /* The verdict's, changed. */
  char *promise;    /* A sentence: "Level the floor." */
  char *deed;       /* A phrase: "levelled the floor" */
} FtCure;

/* The first that the verdict calls for and the clip can take; else NULL. Answers at once. */
FtCure *ft_cure_find(const FtVerdict *verdict);
void ft_cure_free(FtCure *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtCure, ft_cure_free)
