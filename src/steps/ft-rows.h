/* A clip's rows, copied so that a step can change them where they lie. */
#pragma once

#include "ft-step.h"

typedef struct {
  FtClip *clip;
  const FtSkeleton *skeleton;
  int n; /* Motion frames. */
  double *values;
} FtRows;

/* NULL when cancelled or out of memory. */
FtRows *ft_rows_new(FtClip *clip, GCancellable *cancellable, GError **error);
void ft_rows_free(FtRows *self);

/* `k` counts motion frames. */
static inline double *
ft_rows_at(const FtRows *self, int k)
{
  return self->values +
         (gsize)(ft_clip_get_first_motion_frame(self->clip) + k) * self->skeleton->n_columns;
}

/* A joint with all three rotation channels is worked on as a rotation. */
gboolean ft_rows_turn_freely(const FtRows *self, int joint);

/* Calls `change` with the curve of each channel that varies, but for the rotations of joints that
 * turn freely. Angles come without their wraps. */
void ft_rows_change_curves(FtRows *self, void (*change)(double *curve, int column, gpointer data),
                           gpointer data);

/* Rounds what changed, and gives the rows up to a new clip. NULL only when cancelled. */
FtClip *ft_rows_finish(FtRows *self, const FtClipInfo *info, const FtEdit *edit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRows, ft_rows_free)
