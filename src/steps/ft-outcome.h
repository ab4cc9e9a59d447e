/* What one step made of one input, kept so that the step need not run again. Immutable. */
#pragma once

#include "ft-result.h"
#include "ft-step.h"

typedef struct {
  FtClip *input;
  FtRecipe *settings;
  FtDestination destination;

  FtClip *clip;
  FtNotes notes; /* With those of the steps before. */
  FtWarnings *warnings;
  gboolean is_draft;
} FtOutcome;

/* Takes `step` on `input`, unless `earlier`, which may be NULL, has done so already. `edit` has the
 * whole recipe; its notes are only read, and its avatar and warnings ignored. */
FtOutcome *ft_outcome_new(const FtStep *step, FtClip *input, const FtEdit *edit, FtOutcome *earlier,
                          FtPace pace, GError **error);
void ft_outcome_unref(FtOutcome *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtOutcome, ft_outcome_unref)
