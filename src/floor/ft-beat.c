#include "ft-beat.h"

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
    self.phase = (floor(start + step / 2) - start) * self.stride;
    self.phase = fmin(self.phase, 0);
    self.n = (int)ceil((self.n - 1.5 - self.phase) / self.stride) + 1;
  }
  self.seconds = self.stride * info->speed / ft_clip_get_rate(clip);
  return self;
}
