#include "ft-beat.h"

/* A little over half a frame, so that rounding never puts two beats on the frame at either end. */
#define NEAR 0.500001

FtBeats
ft_beats_find(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  double step = fabs(info->source_step);
  FtBeats self = {.first = ft_clip_get_first_motion_frame(clip),
                  .last = info->n_frames - 1,
                  .stride = 1,
                  .n = ft_clip_get_n_motion_frames(clip)};

  if (step > 0 && step < 1 && self.n > 1) {
    double start = info->source_step > 0 ? info->source_start : -info->source_start;

    self.stride = 1 / step;
    self.phase = fmin((floor(start + NEAR * step) - start) * self.stride, 0);
    self.n = (int)ceil((self.n - 1 - NEAR - self.phase) / self.stride) + 1;
  }
  self.seconds = self.stride * info->speed / ft_clip_get_rate(clip);
  return self;
}
