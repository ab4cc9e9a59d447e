#include "ft-lane.h"

#define YOUNG_MICROSECONDS (150 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_MILLISECONDS 300

struct FtLane {
  FtLaneWork work;
  gpointer owner;
  gpointer waiting;
  GCancellable *running;
  gint64 started;
  gboolean is_slow; /* The last run to end by itself grew old, or one since has. */
  guint pause_id;
};

typedef struct {
  FtLaneWork work;
  gpointer input;
} Run;

static void start_waiting(FtLane *self);

FtLane *
ft_lane_new(const FtLaneWork *work, gpointer owner)
{
  FtLane *self = g_rc_box_new0(FtLane);

  self->work = *work;
  self->owner = owner;
  return self;
}

void
ft_lane_cancel(FtLane *self)
{
  g_clear_handle_id(&self->pause_id, g_source_remove);
  g_clear_pointer(&self->waiting, self->work.free_input);
  g_cancellable_cancel(self->running);
  self->is_slow = FALSE;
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

  run->work.free_input(run->input);
  g_free(run);
}

static void
run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Run *run = data;
  GError *error = NULL;
  gpointer output = run->work.run(run->input, cancellable, &error);

  if (error != NULL)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, output, run->work.free_output);
}

static gboolean
is_old(const FtLane *self)
{
  return g_get_monotonic_time() - self->started > YOUNG_MICROSECONDS;
}

static void
finished_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  FtLane *self = data;
  g_autoptr(GCancellable) cancellable = g_steal_pointer(&self->running);
  g_autoptr(GError) error = NULL;
  gpointer output = g_task_propagate_pointer(G_TASK(result), &error);

  if (!g_cancellable_is_cancelled(cancellable))
    self->is_slow = is_old(self);
  start_waiting(self);
  if (!g_cancellable_is_cancelled(cancellable))
    self->work.deliver(self->owner, output, error);
  g_rc_box_release(self);
}

static void
start_waiting(FtLane *self)
{
  if (self->waiting == NULL || self->running != NULL || self->pause_id != 0)
    return;

  Run *run = g_new(Run, 1);

  *run = (Run){self->work, g_steal_pointer(&self->waiting)};
  self->running = g_cancellable_new();
  self->started = g_get_monotonic_time();

  g_autoptr(GTask) task = g_task_new(NULL, self->running, finished_cb, g_rc_box_acquire(self));

  g_task_set_task_data(task, run, free_run);
  g_task_run_in_thread(task, run_in_thread);
}

static void
paused_cb(gpointer data)
{
  FtLane *self = data;

  self->pause_id = 0;
  start_waiting(self);
}

void
ft_lane_submit(FtLane *self, gpointer input)
{
  g_clear_handle_id(&self->pause_id, g_source_remove);
  g_clear_pointer(&self->waiting, self->work.free_input);
  self->waiting = input;
  if (self->running != NULL && is_old(self) && self->work.manner != FT_LANE_KEEPS_UP) {
    self->is_slow = TRUE;
    g_cancellable_cancel(self->running);
  }
  if (self->is_slow && self->work.manner == FT_LANE_CAN_WAIT)
    self->pause_id = g_timeout_add_once(PAUSE_MILLISECONDS, paused_cb, self);
  start_waiting(self);
}

void
ft_lane_hurry(FtLane *self)
{
  g_clear_handle_id(&self->pause_id, g_source_remove);
  start_waiting(self);
}

gboolean
ft_lane_is_busy(const FtLane *self)
{
  return self->running != NULL || self->waiting != NULL;
}
