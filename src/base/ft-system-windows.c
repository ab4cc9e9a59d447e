#include "ft-error.h"
#include "ft-system.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#define MAX_PATH_UNITS 32768
#define TICKS_PER_SECOND 10000000

/* Virus scanners and the search index open a new file for a moment. */
#define N_REPLACE_TRIES 8
#define FIRST_PAUSE_MILLISECONDS 8

#define FORBIDDEN "< > : \" | ? *"

static wchar_t *
widen(const char *text)
{
  return g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
}

char *
ft_system_find_program(void)
{
  g_autofree wchar_t *path = g_new(wchar_t, MAX_PATH_UNITS);
  DWORD length = GetModuleFileNameW(NULL, path, MAX_PATH_UNITS);

  return length > 0 ? g_utf16_to_utf8(path, (glong)length, NULL, NULL, NULL) : NULL;
}

void
ft_system_bind_catalogues(const char *domain, const char *folder)
{
  g_autofree wchar_t *wide = widen(folder);

  wbindtextdomain(domain, wide);
}

static gpointer
watch_time(gpointer seconds)
{
  FILETIME unused, used = {0};

  while (((guint64)used.dwHighDateTime << 32 | used.dwLowDateTime) <
         (guint64)GPOINTER_TO_INT(seconds) * TICKS_PER_SECOND) {
    Sleep(100);
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &unused, &used);
  }
  TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
  return NULL;
}

static LONG WINAPI
crash_cb(EXCEPTION_POINTERS *exception)
{
  return EXCEPTION_EXECUTE_HANDLER;
}

void
ft_system_confine(int seconds)
{
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(crash_cb);
  _set_error_mode(_OUT_TO_STDERR);
  g_thread_unref(g_thread_new("time limit", watch_time, GINT_TO_POINTER(seconds)));
}

static gssize
count_or_fail(BOOL is_done, const DWORD *count, GError **error)
{
  if (is_done)
    return *count;

  DWORD cause = GetLastError();
  g_autofree char *message = g_win32_error_message((int)cause);

  g_set_error_literal(error, G_IO_ERROR,
                      cause == ERROR_NO_DATA || cause == ERROR_BROKEN_PIPE ||
                              cause == ERROR_PIPE_NOT_CONNECTED
                          ? G_IO_ERROR_BROKEN_PIPE
                          : G_IO_ERROR_FAILED,
                      message);
  return -1;
}

static gssize
read_cb(GInputStream *stream, void *bytes, gsize size, GCancellable *cancellable, GError **error)
{
  DWORD count = 0;
  BOOL is_done = ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, MIN(size, G_MAXINT), &count, NULL);

  return count_or_fail(is_done || GetLastError() == ERROR_BROKEN_PIPE, &count, error);
}

static gssize
write_cb(GOutputStream *stream, const void *bytes, gsize size, GCancellable *cancellable,
         GError **error)
{
  DWORD count = 0;

  return count_or_fail(
      WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, MIN(size, G_MAXINT), &count, NULL), &count,
      error);
}

static void
init_input_class(gpointer class, gpointer data)
{
  G_INPUT_STREAM_CLASS(class)->read_fn = read_cb;
}

static void
init_output_class(gpointer class, gpointer data)
{
  G_OUTPUT_STREAM_CLASS(class)->write_fn = write_cb;
}

/* GIO's own streams on a handle go back to the start of a redirected file for every piece. The type
 * is found by name, since a command's module has a copy of this code too. */
static gpointer
new_stream(GType parent, const char *name, GClassInitFunc init_class)
{
  GType type = g_type_from_name(name);
  GTypeQuery sizes;

  g_type_query(parent, &sizes);
  if (type == 0)
    type = g_type_register_static_simple(parent, name, sizes.class_size, init_class,
                                         sizes.instance_size, NULL, 0);
  return g_object_new(type, NULL);
}

GInputStream *
ft_system_open_standard_input(void)
{
  return new_stream(G_TYPE_INPUT_STREAM, "FtStandardInput", init_input_class);
}

GOutputStream *
ft_system_open_standard_output(void)
{
  return new_stream(G_TYPE_OUTPUT_STREAM, "FtStandardOutput", init_output_class);
}

char *
ft_system_resolve_folder(const char *path)
{
  return NULL;
}

char *
ft_system_get_file_key(GFile *file)
{
  g_autofree char *name = g_file_get_parse_name(file);

  return g_utf8_strdown(name, -1);
}

static gboolean
check_name(const char *name, GError **error)
{
  g_autofree char *stem = g_strchomp(g_strndup(name, strcspn(name, ".")));

  if (g_regex_match_simple("[<>:\"|?*\\x01-\\x1f]", name, 0, 0))
    g_set_error(error, FT_ERROR, FT_ERROR_FILE, _("Windows allows none of %s in a name"),
                FORBIDDEN);
  else if (g_regex_match_simple("^(CON|CONIN\\$|CONOUT\\$|PRN|AUX|NUL|(COM|LPT)[1-9¹²³])$", stem,
                                G_REGEX_CASELESS, 0))
    g_set_error(error, FT_ERROR, FT_ERROR_FILE, _("Windows keeps the name “%s” for a device"),
                stem);
  else if (g_str_has_suffix(name, ".") || g_str_has_suffix(name, " "))
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                        _("Windows allows no dot or space at the end of a name"));
  else
    return TRUE;
  return FALSE;
}

gboolean
ft_system_check_path(GFile *file, GError **error)
{
  const char *path = g_file_peek_path(file);
  const char *below_root = path != NULL ? g_path_skip_root(path) : NULL;
  g_auto(GStrv) names = g_strsplit(below_root != NULL ? below_root : "", G_DIR_SEPARATOR_S, -1);

  for (char **name = names; *name != NULL; name++) {
    if ((name[1] != NULL || !ft_system_is_device(file, NULL)) && !check_name(*name, error))
      return FALSE;
  }
  return TRUE;
}

/* NULL for a path on a drive. The system's own spellings, such as \??\UNC, stay whole. */
static char *
get_server(const char *path)
{
  g_autofree char *plain = g_strdelimit(g_utf8_strdown(path, -1), "\\", '/');

  if (g_regex_match_simple("^/(/[.?]|\\?\\?)/", plain, 0, 0))
    return g_steal_pointer(&plain);
  return g_str_has_prefix(plain, "//") ? g_strndup(plain, 2 + strcspn(plain + 2, "/")) : NULL;
}

gboolean
ft_system_is_on_other_server(const char *path, const char *folder)
{
  g_autofree char *server = get_server(path);
  g_autofree char *own = get_server(folder);

  return server != NULL && g_strcmp0(server, own) != 0;
}

gboolean
ft_system_is_device(GFile *file, GCancellable *cancellable)
{
  g_autofree char *name = g_file_get_basename(file);

  return g_ascii_strcasecmp(name, "NUL") == 0;
}

static void
say_in_use(GError **error)
{
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BUSY,
                      _("another program has the file open; close it there and try again"));
}

/* Whether another program's use of the file rules out `access`, or sharing only `shared`. */
static gboolean
is_in_use(const wchar_t *path, DWORD access, DWORD shared)
{
  HANDLE handle = CreateFileW(path, access, shared, NULL, OPEN_EXISTING, 0, NULL);

  if (handle == INVALID_HANDLE_VALUE)
    return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(handle);
  return FALSE;
}

GFileInputStream *
ft_system_read(GFile *file, GCancellable *cancellable, GError **error)
{
  if (!g_file_is_native(file))
    return g_file_read(file, cancellable, error);

  g_autofree wchar_t *path = widen(g_file_peek_path(file));
  g_autoptr(GError) cause = NULL;
  /* Reading CON.bvh would wait for the keyboard. */
  GFileInputStream *stream =
      ft_system_check_path(file, &cause) ? g_file_read(file, cancellable, &cause) : NULL;

  if (cause != NULL && strpbrk(g_file_peek_path(file), "*?") != NULL)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("no file matches"));
  else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED) &&
           is_in_use(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE))
    say_in_use(error);
  else if (cause != NULL)
    g_propagate_error(error, g_steal_pointer(&cause));
  return stream;
}

gboolean
ft_system_replace(GFile *draft, GFile *target, GCancellable *cancellable, GError **error)
{
  g_autofree wchar_t *path = widen(g_file_peek_path(target));
  g_autoptr(GError) cause = NULL;

  for (int i = 0; i < N_REPLACE_TRIES; i++) {
    if (i > 0)
      Sleep(FIRST_PAUSE_MILLISECONDS << (i - 1));
    g_clear_error(&cause);
    if (g_file_move(draft, target, G_FILE_COPY_OVERWRITE | G_FILE_COPY_NO_FALLBACK_FOR_MOVE,
                    cancellable, NULL, NULL, &cause))
      return TRUE;
    if (g_cancellable_is_cancelled(cancellable))
      break;
  }
  if (!g_cancellable_is_cancelled(cancellable) && is_in_use(path, DELETE, 0))
    say_in_use(error);
  else
    g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

gboolean
ft_system_lock(const char *path, int *descriptor)
{
  g_autofree wchar_t *wide = widen(path);

  if (*descriptor < 0)
    *descriptor = _wsopen(wide, O_RDWR | O_CREAT | O_NOINHERIT, SH_DENYRW, S_IREAD | S_IWRITE);
  return *descriptor >= 0 || !is_in_use(wide, GENERIC_READ, 0);
}
