#include "ft-excerpt.h"

#include <string.h>

FtExcerpt *
ft_excerpt_new(const FtClip *clip, const FtGlitch *glitches, int n)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtExcerpt *self = g_new(FtExcerpt, 1);
  int last = glitches->frames.last;

  *self = (FtExcerpt){
      info->skeleton, glitches, 0,
      MAX(glitches->frames.first - FT_EXCERPT_MARGIN, ft_clip_get_first_motion_frame(clip)),
      info->speed / ft_clip_get_rate(clip)};
  for (int i = 0; i < n && glitches[i].frames.first <= last + FT_EXCERPT_MARGIN; i++) {
    last = MAX(last, glitches[i].frames.last);
    self->n_glitches++;
  }
  self->n = MIN(last + FT_EXCERPT_MARGIN + 1, info->n_frames) - self->start;
  self->rows = g_new(double, (gsize)self->n * info->skeleton->n_columns);
  self->is_glitched = g_new0(guint8, self->n);
  for (int k = 0; k < self->n; k++)
    ft_clip_read_row(clip, self->start + k, ft_excerpt_get_row(self, k));
  for (int i = 0; i < self->n_glitches; i++) {
    FtRun run = glitches[i].frames;

    memset(self->is_glitched + run.first - self->start, TRUE, run.last - run.first + 1);
  }
  return self;
}

void
ft_excerpt_free(FtExcerpt *self)
{
  g_free(self->rows);
  g_free(self->is_glitched);
  g_free(self);
}

FtVec3
ft_excerpt_get_step(const FtExcerpt *self, const FtMover *mover, int from, int to)
{
  FtMoverState before = ft_mover_read(mover, self->skeleton, ft_excerpt_get_row(self, from));
  FtMoverState after = ft_mover_read(mover, self->skeleton, ft_excerpt_get_row(self, to));

  return ft_mover_get_step(mover, &before, &after);
}
