/* One row of the queue: a clip that waits for the queue to start, or one of a batch's jobs. It
 * emits "changed" when its state does. */
#pragma once

#include "ft-batch.h"
#include "ft-measures.h"
#include "ft-mood.h"

/* What is kept of a verdict, so that a row does not hold its clip in memory. */
typedef struct {
  char *headline;
  char *explanation;
  FtMood mood;
  gboolean has_problem;
  gboolean has_fault; /* It floats or sinks. */
  gboolean is_flawed; /* Or else it has a glitch, jitter or tilt. */
  gboolean is_unfit;  /* For upload. */
  char *findings;     /* The titles of those of the upload; NULL unless it is one. */
  double made_for;
  FtMeasures measures;
  FtRecipe *recipe; /* Gives the same result in the editor. */
} FtQueueVerdict;

/* For FtBatchOptions. */
gpointer ft_queue_verdict_new(FtJob *job, FtResult *result, gpointer data,
                              GCancellable *cancellable);
void ft_queue_verdict_free(gpointer data);

#define FT_TYPE_QUEUE_ITEM (ft_queue_item_get_type())
G_DECLARE_FINAL_TYPE(FtQueueItem, ft_queue_item, FT, QUEUE_ITEM, GObject)

FtQueueItem *ft_queue_item_new(FtInput *input);
FtQueueItem *ft_queue_item_new_for_job(FtBatch *batch, guint index);

/* Catches up with the workers, and returns the state. */
FtJobState ft_queue_item_refresh(FtQueueItem *self);
FtJobState ft_queue_item_get_state(FtQueueItem *self);

FtInput *ft_queue_item_get_input(FtQueueItem *self);

/* Both are NULL until the queue has started on it. */
FtBatch *ft_queue_item_get_batch(FtQueueItem *self);
const FtJob *ft_queue_item_get_job(FtQueueItem *self);

/* Each is NULL unless the state is the one for it. */
const FtQueueVerdict *ft_queue_item_get_verdict(FtQueueItem *self);
const GError *ft_queue_item_get_error(FtQueueItem *self);

/* NaN unless it is done, and has that measure. */
double ft_queue_item_get_measure(FtQueueItem *self, FtMeasure measure);

/* Whether another scale's row already tells of its failure. */
gboolean ft_queue_item_repeats_failure(FtQueueItem *self);

/* How many warnings it was done with. What Fix did is news, and not one of them. */
guint ft_queue_item_count_warnings(FtQueueItem *self);

/* Whether it failed, has warnings, or has a verdict with more than advice. */
gboolean ft_queue_item_has_problem(FtQueueItem *self);
