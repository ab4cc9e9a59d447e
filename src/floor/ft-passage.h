/* A stretch of a clip, screened for sudden large steps by its raw channel values. Only what is
 * asked for afterwards is posed, and only once, so a calm clip costs no more than reading it. */
#pragma once

#include "ft-beat.h"
#include "ft-mover.h"

typedef struct FtScreen FtScreen;

/* Two steps in a row are suspects if one is as large as `step`, and they differ by `change`. */
typedef struct {
  double step, change;
} FtSuspicion;

/* `least` is by mover. The other arguments must outlive the screen. */
FtScreen *ft_screen_new(const FtClip *clip, const FtBeats *beats, const GArray *movers,
                        const FtSuspicion *least);
void ft_screen_free(FtScreen *self);

typedef struct {
  int first, end;       /* The beats whose steps to the next were screened. */
  const FtMover *mover; /* The one that is followed. */

  /*< private >*/
  const FtScreen *screen;
  int low, n;       /* The beats that may be posed. */
  guint8 **flags;   /* By mover and step; NULL for a mover with no suspects. */
  guint8 *suspects; /* The followed mover's. */
  double **rows;
  FtMoverState *states;
  guint8 *is_posed;
} FtPassage;

/* Steps may be asked for up to `margin` beats beyond it. */
FtPassage *ft_passage_new(const FtScreen *screen, int first, int end, int margin);
void ft_passage_free(FtPassage *self);

/* Turns to a mover, unless it has no suspects here. */
gboolean ft_passage_follow(FtPassage *self, int mover);

static inline gboolean
ft_passage_is_suspect(const FtPassage *self, int beat)
{
  return self->suspects[beat - self->first];
}

FtVec3 ft_passage_get_step(FtPassage *self, int from, int to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtPassage, ft_passage_free)
