#include "ft-queue-item.h"
#include "ft-fix.h"
#include "ft-preflight.h"

#include <glib/gi18n.h>

struct _FtQueueItem {
  GObject parent_instance;

  FtInput *input;
  FtBatch *batch; /* Owns `job`. */
  const FtJob *job;
  FtJobState state;
};

G_DEFINE_FINAL_TYPE(FtQueueItem, ft_queue_item, G_TYPE_OBJECT)

static guint changed_signal;

static char *
list_findings(const FtPreflight *upload)
{
  GString *text = g_string_new(ft_preflight_has_problem(upload) ? NULL : _("Ready to upload"));

  for (guint i = 0; i < upload->findings->len; i++)
    g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "",
                           g_array_index(upload->findings, FtFinding, i).title);
  return g_string_free(text, FALSE);
}

gpointer
ft_queue_verdict_new(FtJob *job, FtResult *result, gpointer data, GCancellable *cancellable)
{
  g_autoptr(FtVerdict) verdict = ft_verdict_new(result, -1, cancellable);
  g_autoptr(FtPreflight) upload =
      ft_preflight_applies(result) ? ft_preflight_new_quick(result, cancellable) : NULL;

  if (verdict == NULL)
    return NULL;

  FtQueueVerdict *self = g_new(FtQueueVerdict, 1);

  *self = (FtQueueVerdict){
      .headline = verdict->slides && verdict->cause == FT_CAUSE_NONE ? g_strdup(_("Feet slide"))
                                                                     : g_strdup(verdict->headline),
      .explanation = g_strdup(verdict->explanation),
      .mood = ft_verdict_get_mood(verdict),
      .has_problem = ft_verdict_has_problem(verdict),
      .has_fault = ft_verdict_has_fault(verdict),
      .is_flawed = verdict->cause != FT_CAUSE_NONE && !ft_verdict_has_fault(verdict),
      .is_unfit = upload != NULL && ft_preflight_has_problem(upload),
      .findings = upload != NULL ? list_findings(upload) : NULL,
      .made_for = verdict->made_for,
      .measures = ft_measures_take(verdict, cancellable),
      .recipe = ft_recipe_ref(result->recipe)};
  if (self->is_unfit && verdict->cause == FT_CAUSE_NONE) {
    g_free(self->headline);
    self->headline = g_strdup(g_array_index(upload->findings, FtFinding, 0).title);
    self->mood = FT_MOOD_FAULT;
  }
  return self;
}

void
ft_queue_verdict_free(gpointer data)
{
  FtQueueVerdict *self = data;

  g_free(self->headline);
  g_free(self->explanation);
  g_free(self->findings);
  ft_recipe_unref(self->recipe);
  g_free(self);
}

FtQueueItem *
ft_queue_item_new(FtInput *input)
{
  FtQueueItem *self = g_object_new(FT_TYPE_QUEUE_ITEM, NULL);

  self->input = ft_input_ref(input);
  self->state = input->error != NULL ? FT_JOB_FAILED : FT_JOB_WAITING;
  return self;
}

FtQueueItem *
ft_queue_item_new_for_job(FtBatch *batch, guint index)
{
  const FtJob *job = ft_batch_get_job(batch, index);
  FtQueueItem *self = ft_queue_item_new(job->input);

  self->batch = ft_batch_ref(batch);
  self->job = job;
  return self;
}

FtJobState
ft_queue_item_refresh(FtQueueItem *self)
{
  FtJobState state = self->job != NULL ? ft_job_get_state(self->job) : self->state;

  if (state != self->state && self->input->error == NULL) {
    self->state = state;
    g_signal_emit(self, changed_signal, 0);
  }
  return self->state;
}

FtJobState
ft_queue_item_get_state(FtQueueItem *self)
{
  return self->state;
}

FtInput *
ft_queue_item_get_input(FtQueueItem *self)
{
  return self->input;
}

FtBatch *
ft_queue_item_get_batch(FtQueueItem *self)
{
  return self->batch;
}

const FtJob *
ft_queue_item_get_job(FtQueueItem *self)
{
  return self->job;
}

const FtQueueVerdict *
ft_queue_item_get_verdict(FtQueueItem *self)
{
  return self->state == FT_JOB_DONE ? self->job->report : NULL;
}

double
ft_queue_item_get_measure(FtQueueItem *self, FtMeasure measure)
{
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(self);

  return verdict != NULL ? verdict->measures.at[measure] : NAN;
}

const GError *
ft_queue_item_get_error(FtQueueItem *self)
{
  if (self->state != FT_JOB_FAILED)
    return NULL;
  return self->input->error != NULL ? self->input->error : self->job->error;
}

gboolean
ft_queue_item_repeats_failure(FtQueueItem *self)
{
  return self->job != NULL && ft_batch_repeats_failure(self->batch, self->job);
}

guint
ft_queue_item_count_warnings(FtQueueItem *self)
{
  if (self->state != FT_JOB_DONE)
    return 0;
  return self->job->warnings->len - ft_warnings_have(self->job->warnings, FT_FIXED);
}

gboolean
ft_queue_item_has_problem(FtQueueItem *self)
{
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(self);

  return self->state == FT_JOB_FAILED || ft_queue_item_count_warnings(self) > 0 ||
         (verdict != NULL && verdict->has_problem);
}

static void
ft_queue_item_finalize(GObject *object)
{
  FtQueueItem *self = FT_QUEUE_ITEM(object);

  ft_input_unref(self->input);
  g_clear_pointer(&self->batch, ft_batch_unref);
  G_OBJECT_CLASS(ft_queue_item_parent_class)->finalize(object);
}

static void
ft_queue_item_class_init(FtQueueItemClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ft_queue_item_finalize;
  changed_signal = g_signal_new("changed", FT_TYPE_QUEUE_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
ft_queue_item_init(FtQueueItem *self)
{
}
