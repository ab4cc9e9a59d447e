#include "ft-console.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

/* The commands block while they work, so a thread of its own listens for them. */
static struct {
  GCancellable *cancellable;
  GMainContext *context;
  GThread *thread;
  int is_listening;
  int caught;
} watch;

/* Otherwise the next file to be opened would take a closed stream's place, and get what is printed.
 * Each is opened the wrong way round, so that using it still fails. */
static void
hold_closed_streams(void)
{
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

char **
ft_console_set_up(char **argv)
{
  hold_closed_streams();
  /* In the bare "C" locale of cron and containers, GLib would print names as question marks. */
  if (g_strcmp0(setlocale(LC_CTYPE, NULL), "C") == 0)
    setlocale(LC_CTYPE, "C.UTF-8");
  /* A closed pipe or a size limit is then an error, after which a write can clean up. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  return argv;
}

int
ft_console_print(FILE *stream, const char *text)
{
  const char *charset = NULL;
  g_autofree char *converted =
      g_get_console_charset(&charset)
          ? NULL
          : g_convert_with_fallback(text, -1, charset, "UTF-8", "?", NULL, NULL, NULL);

  return ft_console_put(stream, converted != NULL ? converted : text);
}

int
ft_console_put(FILE *stream, const char *bytes)
{
  return fputs(bytes, stream) != EOF && fflush(stream) == 0 ? 0 : errno;
}

gboolean
ft_console_can_redraw(void)
{
  return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void
ft_console_expand(char ***paths)
{
}

/* Removing the source restores the default, so that a second Ctrl+C ends a stuck program. */
static gboolean
signal_cb(gpointer number)
{
  watch.caught = *(const int *)number;
  g_cancellable_cancel(watch.cancellable);
  return G_SOURCE_REMOVE;
}

static gpointer
listen_for_signals(gpointer data)
{
  while (g_atomic_int_get(&watch.is_listening))
    g_main_context_iteration(watch.context, TRUE);
  return NULL;
}

void
ft_console_catch_interrupts(GCancellable *cancellable)
{
  watch.cancellable = cancellable;
  watch.context = g_main_context_new();
  watch.is_listening = TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    struct sigaction action;

    /* Under nohup, a closed terminal must not stop the work. */
    if (signals[i] == SIGHUP && sigaction(SIGHUP, NULL, &action) == 0 &&
        action.sa_handler == SIG_IGN)
      continue;

    g_autoptr(GSource) source = g_unix_signal_source_new(signals[i]);

    g_source_set_callback(source, signal_cb, (gpointer)&signals[i], NULL);
    g_source_attach(source, watch.context);
  }
  watch.thread = g_thread_new("signals", listen_for_signals, NULL);
}

void
ft_console_release_interrupts(void)
{
  g_atomic_int_set(&watch.is_listening, FALSE);
  g_main_context_wakeup(watch.context);
  g_thread_join(watch.thread);
  g_clear_pointer(&watch.context, g_main_context_unref);
  if (watch.caught != 0)
    raise(watch.caught);
}

void
ft_console_end_unread(void)
{
  signal(SIGPIPE, SIG_DFL);
  raise(SIGPIPE);
  _Exit(EXIT_FAILURE);
}
