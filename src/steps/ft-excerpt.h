/* A copy of the frames in and around some glitches that lie close together, to be mended. */
#pragma once

#include "ft-glitch.h"

/* How many sound frames on each side are of use. */
#define FT_EXCERPT_MARGIN 6

typedef struct {
  const FtSkeleton *skeleton;
  const FtGlitch *glitches;
  int n_glitches;
  int start;      /* The frame of its first row. */
  double seconds; /* From one row to the next. */
  int n;
  double *rows;
  guint8 *is_glitched; /* By row. */
} FtExcerpt;

/* Around the first of `n` glitches, and each that has another in its margin. */
FtExcerpt *ft_excerpt_new(const FtClip *clip, const FtGlitch *glitches, int n);
void ft_excerpt_free(FtExcerpt *self);

static inline double *
ft_excerpt_get_row(const FtExcerpt *self, int k)
{
  return self->rows + (gsize)k * self->skeleton->n_columns;
}

FtVec3 ft_excerpt_get_step(const FtExcerpt *self, const FtMover *mover, int from, int to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtExcerpt, ft_excerpt_free)
