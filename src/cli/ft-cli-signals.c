#include "ft-cli.h"

#include <glib-unix.h>
#include <signal.h>
#include <stdlib.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

/* The commands block while they work, so a thread of its own listens for them. */
static struct {
  GCancellable *cancellable;
  GMainContext *context;
  GThread *thread;
  int is_listening;
  int caught;
  gboolean has_given_up, has_reader_left;
} watch;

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

GCancellable *
ft_cli_defer_signals(void)
{
  watch.cancellable = g_cancellable_new();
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
  return watch.cancellable;
}

void
ft_cli_resume_signals(void)
{
  g_atomic_int_set(&watch.is_listening, FALSE);
  g_main_context_wakeup(watch.context);
  g_thread_join(watch.thread);
  g_clear_pointer(&watch.context, g_main_context_unref);
  g_clear_object(&watch.cancellable);
  if (watch.caught != 0)
    raise(watch.caught);
  if (watch.has_given_up)
    ft_cli_give_up(watch.has_reader_left);
}

gboolean
ft_cli_has_given_up(void)
{
  return watch.has_given_up;
}

void
ft_cli_give_up(gboolean has_reader_left)
{
  if (watch.cancellable != NULL) {
    watch.has_given_up = TRUE;
    watch.has_reader_left = has_reader_left;
    g_cancellable_cancel(watch.cancellable);
    return;
  }
  if (has_reader_left) {
    signal(SIGPIPE, SIG_DFL);
    raise(SIGPIPE);
  }
  _Exit(FT_EXIT_FILE);
}
