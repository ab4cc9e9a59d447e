/* What a window has to tell: passing toasts, and one banner that stays until it is dismissed.
 *
 * Signals:
 *   toasted (AdwToast *toast)  it should be shown
 *   changed                    the banner has other words, or none */
#pragma once

#include <adwaita.h>

#define FT_TYPE_MESSAGES (ft_messages_get_type())
G_DECLARE_FINAL_TYPE(FtMessages, ft_messages, FT, MESSAGES, GObject)

FtMessages *ft_messages_new(void);

/* All texts are plain. `action` is a detailed name, such as "win.panel::source". */
void ft_messages_toast(FtMessages *self, const char *text);
void ft_messages_toast_with_button(FtMessages *self, const char *text, const char *label,
                                   const char *action);

/* Each replaces the banner; NULL takes it away. */
void ft_messages_show_error(FtMessages *self, const char *text);
void ft_messages_show_warning(FtMessages *self, const char *text);

/* An error that lasts only as long as its cause. NULL leaves any other banner alone. */
void ft_messages_show_problem(FtMessages *self, const char *text);

/* NULL while there is none. */
const char *ft_messages_get_banner(FtMessages *self);
gboolean ft_messages_banner_is_warning(FtMessages *self);
