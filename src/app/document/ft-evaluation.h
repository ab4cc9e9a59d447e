/* A result with all that the window needs to show it. Immutable; made on a worker. */
#pragma once

#include "ft-framing.h"
#include "ft-preflight.h"

typedef struct FtEvaluation FtEvaluation;

struct FtEvaluation {
  FtClip *loaded; /* The source, before the recipe's overrides. */
  FtResult *result;
  FtResult *shown;     /* What is played and judged: the result, or what an upload makes of it. */
  gboolean is_draft;   /* It is near what was asked for, and only fit to be played. */
  FtWarnings *remarks; /* On the take, and on the textures that are shown. */
  FtStage *stage;
  FtStage *source_stage;
  FtFraming framing;
  FtFraming source_framing;
  gboolean differs;    /* From the source, enough for a ghost to show it. */
  gboolean is_partial; /* It is made to be played over another animation. */

  /* Of a couple's first avatar, and otherwise NULL. */
  FtEvaluation *partner;
  FtTransform place; /* Of the other one's stage, on this one's. */

  /*< private >*/
  FtResult *series; /* A partner's result, before it was given the other's timing. */
};

/* It takes what it can from `earlier`, which is no draft and may be NULL. */
FtEvaluation *ft_evaluation_new(const FtEvaluation *earlier, FtClip *loaded, FtRecipe *recipe,
                                FtPace pace, GCancellable *cancellable, GError **error);

/* For one that is not shared yet. A result that would be refused goes on being shown as it is. */
void ft_evaluation_show_as_uploaded(FtEvaluation *self, FtPace pace, GCancellable *cancellable);
FtEvaluation *ft_evaluation_ref(FtEvaluation *self);
void ft_evaluation_unref(FtEvaluation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtEvaluation, ft_evaluation_unref)
