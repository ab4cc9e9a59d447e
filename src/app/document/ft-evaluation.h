/* A result with all that the window needs to show it. Immutable; made on a worker. */
#pragma once

#include "ft-framing.h"
#include "ft-preflight.h"

typedef struct {
  FtClip *loaded; /* The source, before the recipe's overrides. */
  FtResult *result;
  FtResult *shown; /* What is played and judged: the result, or what an upload makes of it. */
  FtStage *stage;
  FtStage *source_stage;
  FtFraming framing;
  FtFraming source_framing;
} FtEvaluation;

FtEvaluation *ft_evaluation_new(FtClip *loaded, FtRecipe *recipe, GCancellable *cancellable,
                                GError **error);

/* For one that is not shared yet. A result that would be refused goes on being shown as it is. */
void ft_evaluation_show_as_uploaded(FtEvaluation *self, GCancellable *cancellable);
FtEvaluation *ft_evaluation_ref(FtEvaluation *self);
void ft_evaluation_unref(FtEvaluation *self);

/* Whether the two play the same source on the same avatar, so that one analysis serves both. */
gboolean ft_evaluation_shares_source(const FtEvaluation *a, const FtEvaluation *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtEvaluation, ft_evaluation_unref)
