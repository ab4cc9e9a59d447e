#include "ft-console.h"

#include "ft-path-text.h"

#include <errno.h>
#include <windows.h>

/* As a shell reports a program that a broken pipe has ended. */
#define EXIT_UNREAD 141

static struct {
  GMutex lock;
  GCancellable *cancellable;
  gboolean is_caught;
} watch;

char **
ft_console_set_up(char **argv)
{
  return g_win32_get_command_line();
}

static HANDLE
get_handle(FILE *stream)
{
  return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/* A console takes UTF-16 whatever its code page. Files and pipes get UTF-8. */
int
ft_console_put(FILE *stream, const char *bytes)
{
  HANDLE handle = get_handle(stream);
  DWORD mode = 0, count = 0;
  glong length = 0;
  g_autofree wchar_t *wide =
      GetConsoleMode(handle, &mode) ? g_utf8_to_utf16(bytes, -1, NULL, &length, NULL) : NULL;

  if (wide != NULL ? WriteConsoleW(handle, wide, length, &count, NULL)
                   : WriteFile(handle, bytes, strlen(bytes), &count, NULL))
    return 0;
  switch (GetLastError()) {
  case ERROR_NO_DATA:
  case ERROR_BROKEN_PIPE:
  case ERROR_PIPE_NOT_CONNECTED:
    return EPIPE;
  case ERROR_DISK_FULL:
    return ENOSPC;
  case ERROR_INVALID_HANDLE:
    return EBADF;
  default:
    return EIO;
  }
}

int
ft_console_print(FILE *stream, const char *text)
{
  return ft_console_put(stream, text);
}

gboolean
ft_console_can_redraw(void)
{
  HANDLE handle = get_handle(stderr);
  DWORD mode = 0;

  return GetConsoleMode(handle, &mode) &&
         SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The system's own search also tries short names, by which *.bvh finds walk.bvh_old. */
static GPtrArray *
list_matches(const char *folder, const char *pattern)
{
  g_autoptr(GFile) file = g_file_new_for_path(*folder != '\0' ? folder : ".");
  g_autoptr(GFileEnumerator) entries =
      g_file_enumerate_children(file, "standard::name,standard::is-hidden", 0, NULL, NULL);
  g_autofree char *wanted = g_utf8_strdown(g_str_equal(pattern, "*.*") ? "*" : pattern, -1);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  GFileInfo *info = NULL;

  while (entries != NULL && g_file_enumerator_iterate(entries, &info, NULL, NULL, NULL) &&
         info != NULL) {
    g_autofree char *name = g_utf8_strdown(g_file_info_get_name(info), -1);

    if (*name != '.' && !g_file_info_get_is_hidden(info) && g_pattern_match_simple(wanted, name))
      g_ptr_array_add(names, g_strdup(g_file_info_get_name(info)));
  }
  g_ptr_array_sort(names, compare_names);
  return names;
}

static void
add_matches(GPtrArray *found, const char *path)
{
  const char *below_root = g_path_is_absolute(path) ? g_path_skip_root(path) : path;
  const char *start = strpbrk(below_root, "*?");

  if (start == NULL) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
      g_ptr_array_add(found, g_strdup(path));
    return;
  }
  while (start > path && !G_IS_DIR_SEPARATOR(start[-1]))
    start--;

  g_autofree char *folder = g_strndup(path, start - path);
  g_autofree char *pattern = g_strndup(start, strcspn(start, FT_SLASHES));
  g_autoptr(GPtrArray) names = list_matches(folder, pattern);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *next = g_strconcat(folder, names->pdata[i], start + strlen(pattern), NULL);

    add_matches(found, next);
  }
}

void
ft_console_expand(char ***paths)
{
  g_auto(GStrv) given = *paths;
  GPtrArray *found = g_ptr_array_new();

  for (char **path = given; *path != NULL; path++) {
    guint n_before = found->len;

    add_matches(found, *path);
    if (found->len == n_before)
      g_ptr_array_add(found, g_strdup(*path));
  }
  g_ptr_array_add(found, NULL);
  *paths = (char **)g_ptr_array_free(found, FALSE);
}

/* On a thread of its own. A second Ctrl+C is passed on, and so ends a stuck program. */
static BOOL WINAPI
interrupt_cb(DWORD event)
{
  g_mutex_lock(&watch.lock);

  gboolean is_taken = watch.cancellable != NULL && !watch.is_caught;

  watch.is_caught = TRUE;
  g_cancellable_cancel(watch.cancellable);
  g_mutex_unlock(&watch.lock);
  /* When the console closes, the program ends as soon as this returns, or after a few seconds. */
  if (is_taken && event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
    Sleep(INFINITE);
  return is_taken;
}

void
ft_console_catch_interrupts(GCancellable *cancellable)
{
  watch.cancellable = cancellable;
  SetConsoleCtrlHandler(interrupt_cb, TRUE);
}

void
ft_console_release_interrupts(void)
{
  g_mutex_lock(&watch.lock);
  watch.cancellable = NULL;
  if (watch.is_caught)
    _Exit((int)STATUS_CONTROL_C_EXIT);
  g_mutex_unlock(&watch.lock);
  SetConsoleCtrlHandler(interrupt_cb, FALSE);
}

void
ft_console_end_unread(void)
{
  _Exit(EXIT_UNREAD);
}
