#include "ft-glitch.h"

GArray *
ft_glitches_find(const FtClip *clip, GCancellable *cancellable)
{
  return g_array_new(FALSE, FALSE, sizeof(FtRun));
}
