/* How a clip is read, where its file does not say: for reading it the same way another time. */
#pragma once

#include "ft-clip.h"
#include "ft-recipe.h"

typedef struct {
  FtRecipe *settings; /* Those of ft_fact_settings; NULL if nothing is known. */
  double skeleton_size;
} FtFacts;

/* Their names, then NULL. */
extern const char *const ft_fact_settings[];

/* None for a model's take, since its file states them. Unref `settings`. */
FtFacts ft_facts_of(const FtClip *clip);

/* `clip`, just read, as the facts describe it; or as it is, if they do not fit. */
FtClip *ft_facts_apply(FtFacts self, FtClip *clip);
