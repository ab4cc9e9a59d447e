/* How a verdict looks, wherever it is shown. */
#pragma once

#include "ft-verdict.h"

#include <gtk/gtk.h>

typedef struct {
  const char *icon;
  const char *style;
} FtMood;

#define FT_MOOD_FAULT ((FtMood){"dialog-warning-symbolic", "error"})
#define FT_MOOD_NOTE ((FtMood){"dialog-information-symbolic", "dim-label"})

/* NULL stands for a verdict that is on its way. */
FtMood ft_verdict_get_mood(const FtVerdict *verdict);

void ft_mood_show(FtMood self, GtkImage *image);
