#include "ft-step.h"

FtClip *
ft_step_deglitch(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_clip_ref(clip);
}
