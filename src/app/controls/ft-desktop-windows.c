#include "ft-desktop.h"

#include <windows.h>

#include <shlobj.h>

/* A DROPFILES, and after it paths that each end in a zero, as does the list. */
static GSList *
list_dropped_files(GBytes *bytes)
{
  gsize size = 0;
  const DROPFILES *head = g_bytes_get_data(bytes, &size);
  GSList *files = NULL;

  if (size < sizeof *head || head->pFiles > size)
    return NULL;

  /* Memory that is handed between programs may run on past the list, with anything in it. */
  gsize length = size - head->pFiles;
  g_autofree char *list = g_malloc0(length + 3 * sizeof(wchar_t));

  memcpy(list, (const char *)head + head->pFiles, length);
  for (const char *at = list; head->fWide ? *(const wchar_t *)at != 0 : *at != 0;) {
    const wchar_t *wide = (const wchar_t *)at;
    g_autofree char *path = head->fWide ? g_utf16_to_utf8(wide, -1, NULL, NULL, NULL)
                                        : g_locale_to_utf8(at, -1, NULL, NULL, NULL);

    if (path != NULL)
      files = g_slist_prepend(files, g_file_new_for_path(path));
    at += head->fWide ? (wcslen(wide) + 1) * sizeof *wide : strlen(at) + 1;
  }
  return g_slist_reverse(files);
}

static void
drop_read_cb(GObject *stream, GAsyncResult *result, gpointer reader)
{
  GError *error = NULL;

  if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) < 0) {
    gdk_content_deserializer_return_error(reader, error);
    return;
  }

  g_autoptr(GBytes) bytes = g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));

  g_value_take_boxed(gdk_content_deserializer_get_value(reader), list_dropped_files(bytes));
  gdk_content_deserializer_return_success(reader);
}

/* GTK 4.8 knows only Explorer's own kind of drop, and not this one that every program offers. */
static void
read_drop(GdkContentDeserializer *reader)
{
  g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();

  g_output_stream_splice_async(stream, gdk_content_deserializer_get_input_stream(reader),
                               G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, G_PRIORITY_DEFAULT,
                               gdk_content_deserializer_get_cancellable(reader), drop_read_cb,
                               reader);
}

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
  gdk_content_register_deserializer("application/x.windows.CF_HDROP", GDK_TYPE_FILE_LIST, read_drop,
                                    NULL, NULL);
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
