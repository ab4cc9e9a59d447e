#include "ft-desktop.h"

#include <windows.h>

static void
follow_dark_mode(GApplication *application)
{
  DWORD is_light = TRUE, size = sizeof is_light;

  RegGetValueW(HKEY_CURRENT_USER,
               L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize",
               L"AppsUseLightTheme", RRF_RT_REG_DWORD, NULL, &is_light, &size);
  if (!is_light)
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       ADW_COLOR_SCHEME_PREFER_DARK);
}

void
ft_desktop_set_up(GApplication *application)
{
  /* Each launch is a program of its own, as is usual here. GLib would start a message bus, through
   * which a window opens behind the others, and which holds our files after we have ended. */
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_signal_connect_after(application, "startup", G_CALLBACK(follow_dark_mode), NULL);
}

/* GTK 4.8 finds no program for a folder. */
void
ft_desktop_show(GtkWindow *window, GFile *file, void (*failed)(GtkWindow *window))
{
  g_autofree wchar_t *path = g_utf8_to_utf16(g_file_peek_path(file), -1, NULL, NULL, NULL);
  SHELLEXECUTEINFOW request = {sizeof request, SEE_MASK_FLAG_NO_UI, .lpFile = path,
                               .nShow = SW_SHOWNORMAL};

  if (!ShellExecuteExW(&request))
    failed(window);
}
