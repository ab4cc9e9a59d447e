/* Long jobs on several cores, with the result that one core would give. A job is cut into pieces,
 * and only a few exist at a time. */
#pragma once

#include <glib.h>

/* Any of these may be called on any thread. take() and give() each see one piece at a time, in
 * order, but may run beside each other. */
typedef struct {
  gsize piece_size; /* A piece starts as zeros, and is used again and again. */
  gboolean (*take)(gpointer piece, gpointer data); /* FALSE if there is no more to do. */
  void (*work)(gpointer piece, gconstpointer data);
  gboolean (*give)(gpointer piece, gpointer data); /* FALSE to stop. */
  void (*clear)(gpointer piece);
  int n_pieces; /* Where that is known and each is worth a thread, so that help comes at once. */
} FtPipeline;

/* The caller's thread works too. A short job starts no others, and nor does one that finds every
 * core at work on other pipelines. */
void ft_pipeline_run(const FtPipeline *pipeline, gpointer data);

/* About how much text a piece should hold. */
gsize ft_pipeline_get_piece_bytes(void);

/* Lets a test send a small file through many pieces and threads. 0 restores either default. Not
 * while a pipeline runs. */
void ft_pipeline_configure(int n_threads, gsize piece_bytes);
