#include "ft-toast.h"

#define LAST_TOAST "ft-last-toast"

AdwToast *
ft_toast_new(const char *text)
{
  g_autofree char *markup = g_markup_escape_text(text, -1);

  return adw_toast_new(markup);
}

AdwToast *
ft_toast_new_failure(const char *text)
{
  AdwToast *toast = adw_toast_new("");

  adw_toast_set_custom_title(toast,
                             g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                          PANGO_WRAP_WORD_CHAR, "max-width-chars", 50, "margin-top",
                                          4, "margin-bottom", 4, NULL));
  adw_toast_set_timeout(toast, 0);
  return toast;
}

/* A toast lives on while it fades, and must not be dismissed twice. */
static void
dismissed_cb(GObject *overlay, AdwToast *toast)
{
  if (g_object_get_data(overlay, LAST_TOAST) == toast)
    g_object_set_data(overlay, LAST_TOAST, NULL);
}

void
ft_toast_show(AdwToastOverlay *overlay, AdwToast *toast)
{
  g_autoptr(AdwToast) last = g_object_steal_data(G_OBJECT(overlay), LAST_TOAST);

  if (last != NULL)
    adw_toast_dismiss(last);
  if (toast == NULL)
    return;
  g_object_set_data_full(G_OBJECT(overlay), LAST_TOAST, g_object_ref(toast), g_object_unref);
  g_signal_connect_object(toast, "dismissed", G_CALLBACK(dismissed_cb), overlay, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast(overlay, toast);
}

void
ft_toast_withdraw(AdwToastOverlay *overlay, const char *action)
{
  AdwToast *last = g_object_get_data(G_OBJECT(overlay), LAST_TOAST);

  if (last != NULL && g_strcmp0(adw_toast_get_action_name(last), action) == 0)
    ft_toast_show(overlay, NULL);
}
