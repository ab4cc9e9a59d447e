#include "ft-mood.h"

FtMood
ft_verdict_get_mood(const FtVerdict *verdict)
{
  if (verdict == NULL)
    return (FtMood){"content-loading-symbolic", "dim-label"};
  if (ft_verdict_get_blamed_frames(verdict) != NULL || verdict->cause == FT_CAUSE_JITTER ||
      verdict->cause == FT_CAUSE_TILT || (ft_verdict_has_fault(verdict) && !verdict->is_slight))
    return FT_MOOD_FAULT;
  if (verdict->analysis->n_frames > 0 && ft_verdict_has_problem(verdict))
    return (FtMood){"dialog-information-symbolic", "warning"};
  if (verdict->kind == FT_NO_FLOOR || verdict->analysis->n_frames == 0)
    return FT_MOOD_NOTE;
  return (FtMood){"object-select-symbolic", "success"};
}

void
ft_mood_show(FtMood self, GtkImage *image)
{
  gtk_image_set_from_icon_name(image, self.icon);
  gtk_widget_set_css_classes(GTK_WIDGET(image), (const char *[]){self.style, NULL});
}
