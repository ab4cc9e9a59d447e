/* A batch on the command line: inputs from operands, messages in their order, and a progress bar.
 */
#pragma once

#include "ft-batch.h"
#include "ft-cli.h"

typedef struct {
  FtExit status; /* The highest of the failures. */
  guint n_done;
  guint n_failed;
  gboolean is_single; /* One file was named, at one scale, so a summary would say nothing new. */
} FtCliTally;

/* A progress bar, which shows only on a terminal. It starts zeroed. */
typedef struct {
  gint64 drawn_at; /* 0 while it is not on screen. */
} FtCliBar;

void ft_cli_bar_draw(guint n_done, guint n_inputs, gpointer data);
void ft_cli_bar_erase(FtCliBar *self);

/* Adds --jobs, which sets `*n_workers`. */
void ft_cli_add_jobs_option(GOptionContext *context, int *n_workers);

/* Prints each job's warnings and error. `options->finished` is called only for jobs that succeed,
 * and may print. Ctrl+C cancels the batch and then ends the program. */
FtCliTally ft_cli_run_batch(char **paths, const FtBatchOptions *options);

/* Takes `text`, and adds the number of failures. */
void ft_cli_print_summary(const FtCliTally *tally, char *text);
