/* Passing messages, in plain text. Each replaces the last, since a queue of them would be old news.
 */
#pragma once

#include <adwaita.h>

AdwToast *ft_toast_new(const char *text);

/* One that is never cut short, and stays until it is dismissed or there is newer news. */
AdwToast *ft_toast_new_failure(const char *text);

/* Takes `toast`. NULL only dismisses the last. */
void ft_toast_show(AdwToastOverlay *overlay, AdwToast *toast);

/* Dismisses the present toast if its button is for this action. */
void ft_toast_withdraw(AdwToastOverlay *overlay, const char *action);
