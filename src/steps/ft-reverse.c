#include "ft-step.h"

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  int first = ft_clip_get_first_motion_frame(base);
  int last = ft_clip_get_info(base)->n_frames - 1;

  ft_clip_read_row(base, frame < first ? frame : first + last - frame, row);
}

FtClip *
ft_step_reverse(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  if (info.n_frames == 0)
    return ft_clip_ref(clip);
  info.source_start = ft_clip_frame_to_source(clip, info.n_frames - 1);
  info.source_step = -info.source_step;
  return ft_clip_new_view(clip, &info, read_row, NULL, 0);
}
