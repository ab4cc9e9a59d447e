#include "ft-mood.h"

FtMood
ft_verdict_get_mood(const FtVerdict *verdict)
{
  if (verdict == NULL)
    return (FtMood){"content-loading-symbolic", "dim-label"};
  if (verdict->kind == FT_NO_FLOOR || verdict->analysis->n_frames == 0)
    return (FtMood){"dialog-information-symbolic", "dim-label"};
  if (!ft_verdict_has_fault(verdict) && !verdict->slides)
    return (FtMood){"object-select-symbolic", "success"};
  if (verdict->is_slight || !ft_verdict_has_fault(verdict))
    return (FtMood){"dialog-information-symbolic", "warning"};
  return FT_MOOD_FAULT;
}
