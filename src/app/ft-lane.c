#include "ft-lane.h"

#define YOUNG_MICROSECONDS (150 * G_TIME_SPAN_MILLISECOND)

struct FtLane {
  const FtLaneWork *work;
  gpointer owner;
  gpointer waiting;
  GCancellable *running;
  gint64 started;
};

typedef struct {
  const FtLaneWork *work;
  gpointer input;
} Run;

static void start_waiting(FtLane *self);

FtLane *
ft_lane_new(const FtLaneWork *work, gpointer owner)
{
  FtLane *self = g_rc_box_new0(FtLane);

  self->work = work;
  self->owner = owner;
  return self;
}

void
ft_lane_cancel(FtLane *self)
{
  g_clear_pointer(&self->waiting, self->work->free_input);
  g_cancellable_cancel(self->running);
}

void
ft_lane_free(FtLane *self)
{
  ft_lane_cancel(self);
  g_rc_box_release(self);
}

static void
free_run(gpointer data)
{
  Run *run = data;

  run->work->free_input(run->input);
  g_free(run);
}

static void
run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Run *run = data;
  GError *error = NULL;
  gpointer output = run->work->run(run->input, cancellable, &error);

  if (error != NULL)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, output, run->work->free_output);
}

static void
finished_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  FtLane *self = data;
  g_autoptr(GCancellable) cancellable = g_steal_pointer(&self->running);
  g_autoptr(GError) error = NULL;
  gpointer output = g_task_propagate_pointer(G_TASK(result), &error);

  start_waiting(self);
  if (!g_cancellable_is_cancelled(cancellable))
    self->work->deliver(self->owner, output, error);
  g_rc_box_release(self);
}

static void
start_waiting(FtLane *self)
{
  if (self->waiting == NULL)
    return;

  Run *run = g_new(Run, 1);

  *run = (Run){self->work, g_steal_pointer(&self->waiting)};
  self->running = g_cancellable_new();
  self->started = g_get_monotonic_time();

  g_autoptr(GTask) task = g_task_new(NULL, self->running, finished_cb, g_rc_box_acquire(self));

  g_task_set_task_data(task, run, free_run);
  g_task_run_in_thread(task, run_in_thread);
}

void
ft_lane_submit(FtLane *self, gpointer input)
{
  g_clear_pointer(&self->waiting, self->work->free_input);
  self->waiting = input;
  if (self->running == NULL)
    start_waiting(self);
  else if (g_get_monotonic_time() - self->started > YOUNG_MICROSECONDS)
    g_cancellable_cancel(self->running);
}

gboolean
ft_lane_is_busy(const FtLane *self)
{
  return self->running != NULL;
}
