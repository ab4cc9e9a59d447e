#include "ft-parallel.h"

#include "ft-pipeline.h"

typedef struct {
  int next, n, grain;
  FtRangeFunc *func;
  gpointer data;
  GCancellable *cancellable;
} Loop;

typedef struct {
  int first, end;
} Range;

static gboolean
take(gpointer piece, gpointer data)
{
  Loop *self = data;
  Range *range = piece;

  *range = (Range){self->next, self->next + MIN(self->grain, self->n - self->next)};
  self->next = range->end;
  return range->first < range->end && !g_cancellable_is_cancelled(self->cancellable);
}

static void
work(gpointer piece, gconstpointer data)
{
  const Loop *self = data;
  const Range *range = piece;

  self->func(range->first, range->end, self->data);
}

static gboolean
give(gpointer piece, gpointer data)
{
  return TRUE;
}

static void
clear(gpointer piece)
{
}

gboolean
ft_parallel_for(int n, int grain, FtRangeFunc *func, gpointer data, GCancellable *cancellable)
{
  FtPipeline pipeline = {sizeof(Range), take, work, give, clear, n / grain};

  ft_pipeline_run(&pipeline, &(Loop){0, n, grain, func, data, cancellable});
  return !g_cancellable_is_cancelled(cancellable);
}
