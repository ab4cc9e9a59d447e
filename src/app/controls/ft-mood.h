/* How a verdict looks, wherever it is shown. */
#pragma once

#include "ft-verdict.h"

typedef struct {
  const char *icon;
  const char *style;
} FtMood;

#define FT_MOOD_FAULT ((FtMood){"dialog-warning-symbolic", "error"})

/* NULL stands for a verdict that is on its way. */
FtMood ft_verdict_get_mood(const FtVerdict *verdict);
