/* Printing, and stopping when there is nowhere to print or the user has had enough. */
#include "ft-cli.h"
#include "ft-console.h"
#include "ft-program.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

static GCancellable *deferral;
static gboolean has_given_up, is_unread;

GCancellable *
ft_cli_defer_signals(void)
{
  deferral = g_cancellable_new();
  ft_console_catch_interrupts(deferral);
  return deferral;
}

void
ft_cli_resume_signals(void)
{
  ft_console_release_interrupts();
  g_clear_object(&deferral);
  if (has_given_up)
    ft_cli_give_up(is_unread);
}

gboolean
ft_cli_has_given_up(void)
{
  return has_given_up;
}

void
ft_cli_give_up(gboolean has_reader_left)
{
  if (deferral == NULL && has_reader_left)
    ft_console_end_unread();
  if (deferral == NULL)
    _Exit(FT_EXIT_FILE);
  has_given_up = TRUE;
  is_unread = has_reader_left;
  g_cancellable_cancel(deferral);
}

static void
check_printed(int cause)
{
  if (cause == 0 || has_given_up)
    return;
  if (cause != EPIPE)
    g_printerr(_("cannot write to standard output: %s\n"), g_strerror(cause));
  ft_cli_give_up(cause == EPIPE);
}

void
ft_cli_put(const char *bytes)
{
  check_printed(ft_console_put(stdout, bytes));
}

static void
print_cb(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);

  check_printed(ft_console_print(stdout, valid));
}

static void
print_error_cb(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);

  ft_console_print(stderr, valid);
}

/* The largest blocks fail softly; see ft-memory.h. For the rest, GLib would abort. */
static void
fatal_cb(const char *domain, GLogLevelFlags level, const char *message, gpointer no_memory)
{
  if (strstr(message, "failed to allocate") == NULL) {
    g_log_default_handler(domain, level, message, NULL);
    return;
  }
  fprintf(stderr, "%s: %s\n", g_get_prgname(), (const char *)no_memory);
  _Exit(FT_EXIT_FILE);
}

char **
ft_cli_init(char **argv)
{
  /* Operands are paths. A desktop's GVfs would add nothing but libraries and a call to D-Bus. */
  g_setenv("GIO_MODULE_DIR", "", TRUE);
  g_setenv("GIO_USE_VFS", "local", TRUE);
  ft_program_set_up_language();
  g_set_print_handler(print_cb);
  g_set_printerr_handler(print_error_cb);
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, fatal_cb,
                    _("there is not enough memory"));
  return ft_console_set_up(argv);
}
