#include "ft-keeper.h"

#include "ft-lane.h"

/* The most that a crash can lose, and the least between two writes during a drag. */
#define DELAY_MILLISECONDS 250

struct FtKeeper {
  FtDocument *document;
  FtKeeperFailed failed;
  gpointer owner;

  FtRecovery *recovery;
  FtLane *writing;
  guint delay;
  gboolean is_failing;
};

typedef struct {
  FtRecovery *recovery;
  FtProjectFile *unsaved;
} Job;

static void
job_free(gpointer data)
{
  Job *job = data;

  ft_recovery_unref(job->recovery);
  ft_project_file_free(job->unsaved);
  g_free(job);
}

static gpointer
write_job(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;

  ft_recovery_write(job->recovery, job->unsaved, error);
  return NULL;
}

static void
take_outcome(gpointer owner, gpointer output, const GError *error)
{
  FtKeeper *self = owner;

  if (error != NULL && !self->is_failing)
    self->failed(self->owner, error);
  self->is_failing = error != NULL;
}

static void
delayed_cb(gpointer data)
{
  FtKeeper *self = data;
  Job *job = g_new(Job, 1);

  self->delay = 0;
  if (self->recovery == NULL)
    self->recovery = ft_recovery_new();
  job->recovery = ft_recovery_ref(self->recovery);
  job->unsaved = ft_project_file_new(ft_document_get_project(self->document),
                                     ft_document_get_file(self->document));
  job->unsaved->stamp = ft_document_get_stamp(self->document);
  if (ft_document_is_project(self->document))
    g_set_object(&job->unsaved->home, ft_document_get_saved_file(self->document));
  ft_lane_submit(self->writing, job);
}

static void
discard(FtKeeper *self)
{
  g_clear_handle_id(&self->delay, g_source_remove);
  if (self->recovery != NULL)
    ft_recovery_discard(self->recovery);
  g_clear_pointer(&self->recovery, ft_recovery_unref);
}

static void
edited_cb(FtKeeper *self)
{
  if (!ft_document_is_modified(self->document) ||
      (ft_recipe_is_empty(ft_document_get_recipe(self->document)) &&
       !ft_document_is_project(self->document)))
    discard(self);
  else if (self->delay == 0)
    self->delay = g_timeout_add_once(DELAY_MILLISECONDS, delayed_cb, self);
}

FtKeeper *
ft_keeper_new(FtDocument *document, FtKeeperFailed failed, gpointer owner)
{
  static const FtLaneWork work = {write_job, take_outcome, job_free, NULL};
  FtKeeper *self = g_new(FtKeeper, 1);

  *self = (FtKeeper){g_object_ref(document), failed, owner, .writing = ft_lane_new(&work, self)};
  g_signal_connect_swapped(document, "edited", G_CALLBACK(edited_cb), self);
  return self;
}

void
ft_keeper_adopt(FtKeeper *self, FtRecovery *recovery)
{
  discard(self);
  self->recovery = ft_recovery_ref(recovery);
  edited_cb(self);
}

void
ft_keeper_free(FtKeeper *self)
{
  discard(self);
  ft_lane_free(self->writing);
  g_signal_handlers_disconnect_by_data(self->document, self);
  g_object_unref(self->document);
  g_free(self);
}
