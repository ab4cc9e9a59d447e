#include "ft-cli-batch.h"

#include "ft-console.h"
#include "ft-error.h"

#include <glib/gi18n.h>

#define MAX_WORKERS 1024
#define BAR_CELLS 30
#define REDRAW_MICROSECONDS 50000

typedef struct {
  const FtBatchOptions *options;
  FtCliTally tally;
  const FtInput *input; /* The latest one, and what has been said about it. */
  GHashTable *said;
  FtCliBar bar;
} Console;

static gboolean
parse_jobs(const char *option, const char *text, gpointer n_workers, GError **error)
{
  guint64 number = 0;

  if (!g_ascii_string_to_unsigned(text, 10, 1, MAX_WORKERS, &number, NULL)) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("%s: “%s” is not a whole number from 1 to %d"),
                option, text, MAX_WORKERS);
    return FALSE;
  }
  *(int *)n_workers = (int)number;
  return TRUE;
}

void
ft_cli_add_jobs_option(GOptionContext *context, int *n_workers)
{
  GOptionGroup *group =
      g_option_group_new("batch", _("Batch:"), _("Show a batch’s options"), n_workers, NULL);
  const GOptionEntry entries[] = {
      {"jobs", 'j', G_OPTION_FLAG_IN_MAIN, G_OPTION_ARG_CALLBACK, parse_jobs,
       N_("How many clips to work on at once; one for each core by default"), "N"},
      G_OPTION_ENTRY_NULL,
  };

  ft_cli_add_entries(group, entries);
  g_option_context_add_group(context, group);
}

void
ft_cli_bar_erase(FtCliBar *self)
{
  if (self->drawn_at != 0)
    g_printerr("\r\033[K");
  self->drawn_at = 0;
}

void
ft_cli_bar_draw(guint n_done, guint n_inputs, gpointer data)
{
  FtCliBar *self = data;
  gint64 now = g_get_monotonic_time();

  if (n_inputs == 1 || now - self->drawn_at < REDRAW_MICROSECONDS || !ft_console_can_redraw())
    return;

  g_autoptr(GString) bar = g_string_new(NULL);
  g_autofree char *count = g_strdup_printf(_("%u of %u"), n_done, n_inputs);

  for (guint64 cell = 1; cell <= BAR_CELLS; cell++)
    g_string_append(bar, cell * n_inputs <= (guint64)n_done * BAR_CELLS ? "█" : "░");
  g_printerr("\r%s %s", bar->str, count);
  self->drawn_at = now;
}

static void
draw_bar(guint n_done, guint n_inputs, gpointer data)
{
  ft_cli_bar_draw(n_done, n_inputs, &((Console *)data)->bar);
}

/* What is wrong with a file is said once, not for each of its scales. */
static gboolean
is_news(Console *self, const FtJob *job, char *message)
{
  if (job->input != self->input)
    g_hash_table_remove_all(self->said);
  self->input = job->input;
  return g_hash_table_add(self->said, message);
}

static void
print_job(FtJob *job, gpointer data)
{
  Console *self = data;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();

  if (ft_cli_has_given_up())
    return;
  for (guint i = 0; i < job->warnings->len; i++) {
    if (is_news(self, job, job->warnings->at[i].message))
      ft_warn(warnings, job->warnings->at[i].code, "%s", job->warnings->at[i].message);
  }
  if (warnings->len > 0 || job->error != NULL || self->options->finished != NULL)
    ft_cli_bar_erase(&self->bar);
  ft_cli_print_warnings(warnings);
  if (job->error == NULL) {
    self->tally.n_done++;
    if (self->options->finished != NULL)
      self->options->finished(job, self->options->data);
    return;
  }
  if (is_news(self, job, job->error->message)) {
    ft_cli_fail(job->error);
    self->tally.n_failed++;
  }
  self->tally.status = MAX(self->tally.status, ft_cli_get_exit(job->error));
}

static gpointer
inspect(FtJob *job, FtResult *result, gpointer data, GCancellable *cancellable)
{
  const FtBatchOptions *options = ((Console *)data)->options;

  return options->inspect(job, result, options->data, cancellable);
}

FtCliTally
ft_cli_run_batch(char **paths, const FtBatchOptions *options)
{
  g_autoptr(GPtrArray) inputs = ft_cli_find_inputs(paths, options->preset, options->folder);
  g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
  Console self = {options, .said = said};
  FtBatchOptions own = *options;

  own.inspect = options->inspect != NULL ? inspect : NULL;
  own.progress = draw_bar;
  own.finished = print_job;
  own.data = &self;

  g_autoptr(FtBatch) batch = ft_batch_new(inputs, &own);
  GCancellable *cancellable = ft_cli_defer_signals();

  ft_batch_run(batch, cancellable);
  ft_cli_bar_erase(&self.bar);
  if (g_cancellable_is_cancelled(cancellable) && !ft_cli_has_given_up())
    g_printerr(_("Stopped with %u of %u done.\n"), self.tally.n_done, ft_batch_get_n_jobs(batch));
  ft_cli_resume_signals();
  self.tally.is_single =
      ft_batch_get_n_jobs(batch) == 1 && !g_file_test(*paths, G_FILE_TEST_IS_DIR);
  return self.tally;
}

void
ft_cli_print_summary(const FtCliTally *tally, char *text)
{
  if (tally->n_failed > 0)
    g_printerr(ngettext("%s; %u failed\n", "%s; %u failed\n", tally->n_failed), text,
               tally->n_failed);
  else
    g_printerr("%s\n", text);
  g_free(text);
}
