/* Evaluating, judging and fixing, on workers. Every edit is drafted at once, for the picture. Where
 * a draft is not yet the exact result, that is finished in a lane of its own, and then judged. */
#include "ft-document-private.h"
#include "ft-fix.h"

#include <glib/gi18n.h>

/* What goes to a worker and comes back. Each lane uses the fields that it needs. */
typedef struct {
  FtEvaluation *evaluation; /* Never a draft on the way to a worker. */
  FtRecipe *recipe;
  guint serial;
  GError *error;
  gboolean as_uploaded, is_for_partner;
  FtEvaluation *companion;
  FtVerdict *verdict, *companion_verdict;
  FtClearance *clearance, *source_clearance;
  char *deeds; /* Of a fix. */
} Job;

static Job *
job_new(FtEvaluation *evaluation)
{
  Job *job = g_new0(Job, 1);

  job->evaluation = ft_evaluation_ref(evaluation);
  return job;
}

static void
job_free(gpointer data)
{
  Job *job = data;

  g_clear_pointer(&job->evaluation, ft_evaluation_unref);
  g_clear_pointer(&job->recipe, ft_recipe_unref);
  g_clear_error(&job->error);
  g_clear_pointer(&job->companion, ft_evaluation_unref);
  g_clear_pointer(&job->verdict, ft_verdict_unref);
  g_clear_pointer(&job->companion_verdict, ft_verdict_unref);
  g_clear_pointer(&job->clearance, ft_clearance_unref);
  g_clear_pointer(&job->source_clearance, ft_clearance_unref);
  g_free(job->deeds);
  g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static void
forget_verdict(FtDocument *self)
{
  g_clear_pointer(&self->judged, ft_evaluation_unref);
  g_clear_pointer(&self->verdict, ft_verdict_unref);
  g_clear_pointer(&self->companion_verdict, ft_verdict_unref);
  g_clear_pointer(&self->clearance, ft_clearance_unref);
  g_clear_pointer(&self->source_clearance, ft_clearance_unref);
}

static gpointer
judge(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  g_autoptr(Job) done = job_new(job->evaluation);

  done->verdict = ft_verdict_new(job->evaluation->shown, -1, cancellable);
  if (job->companion != NULL)
    done->companion_verdict = ft_verdict_new(job->companion->shown, -1, cancellable);

  g_autoptr(FtAnalysis) source =
      job->source_clearance == NULL
          ? ft_analysis_new_heights(job->evaluation->source_stage, cancellable)
          : NULL;

  if (done->verdict == NULL || (source == NULL && job->source_clearance == NULL))
    return NULL;
  done->clearance = ft_clearance_new(done->verdict->analysis);
  done->source_clearance =
      source != NULL ? ft_clearance_new(source) : ft_clearance_ref(job->source_clearance);
  return g_steal_pointer(&done);
}

static void
take_verdict(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;
  g_autoptr(Job) done = output;

  forget_verdict(self);
  self->judged = g_steal_pointer(&done->evaluation);
  self->verdict = g_steal_pointer(&done->verdict);
  self->companion_verdict = g_steal_pointer(&done->companion_verdict);
  self->clearance = g_steal_pointer(&done->clearance);
  self->source_clearance = g_steal_pointer(&done->source_clearance);
  g_signal_emit_by_name(self, "judged");
}

static void
submit_for_verdict(FtDocument *self)
{
  FtEvaluation *lead = self->exact;
  FtEvaluation *chosen = self->is_on_partner ? lead->partner : lead;
  FtEvaluation *other = self->is_on_partner ? lead : lead->partner;

  /* So far there is only a draft of the partner. */
  if (chosen == NULL)
    return;

  Job *job = job_new(chosen);

  job->companion = other != NULL ? ft_evaluation_ref(other) : NULL;
  if (self->judged != NULL && self->judged->source_stage->clip == chosen->source_stage->clip &&
      self->judged->source_stage->avatar.body == chosen->source_stage->avatar.body)
    job->source_clearance = ft_clearance_ref(self->source_clearance);
  ft_lane_submit(self->judging, job);
}

static void
take_exact(FtDocument *self, FtEvaluation *evaluation)
{
  g_clear_pointer(&self->exact, ft_evaluation_unref);
  self->exact = ft_evaluation_ref(evaluation);
  submit_for_verdict(self);
}

void
ft_document_judge_again(FtDocument *self)
{
  ft_lane_cancel(self->judging);
  ft_lane_cancel(self->fixing);
  forget_verdict(self);
  submit_for_verdict(self);
}

static void
submit_recipe(FtDocument *self, FtLane *lane)
{
  Job *job = job_new(self->exact);

  job->recipe = ft_recipe_ref(ft_document_get_project(self)->recipe);
  job->is_for_partner = self->is_on_partner;
  job->serial = self->serial;
  job->as_uploaded = self->as_uploaded;
  ft_lane_submit(lane, job);
}

/* A failure comes back inside a job too, since it matters which edit it is of. */
static Job *
evaluate(const Job *job, FtPace pace, GCancellable *cancellable)
{
  Job *done = g_new0(Job, 1);

  done->serial = job->serial;
  done->evaluation = ft_evaluation_new(job->evaluation, job->evaluation->loaded, job->recipe, pace,
                                       cancellable, &done->error);
  if (done->evaluation != NULL && job->as_uploaded)
    ft_evaluation_show_as_uploaded(done->evaluation, pace, cancellable);
  return done;
}

static gpointer
draft(gpointer input, GCancellable *cancellable, GError **error)
{
  return evaluate(input, FT_PACE_DRAFT, cancellable);
}

static gpointer
finish(gpointer input, GCancellable *cancellable, GError **error)
{
  return evaluate(input, FT_PACE_EXACT, cancellable);
}

static void
show(FtDocument *self, FtEvaluation *evaluation, const GError *error)
{
  g_free(self->problem);
  self->problem = error != NULL ? g_strdup(error->message) : NULL;
  if (evaluation != NULL) {
    if (evaluation->partner == NULL)
      ft_document_choose_partner(self, FALSE);
    ft_evaluation_unref(self->evaluation);
    self->evaluation = ft_evaluation_ref(evaluation);
    ft_document_follow_named_files(self, evaluation->result->recipe);
  }
  g_signal_emit_by_name(self, "evaluated");
}

static void
take_draft(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;
  g_autoptr(Job) done = output;
  gboolean has_none = g_error_matches(done->error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);

  /* An exact result of the same edit has overtaken it. */
  if (done->serial == self->serial && self->finished_serial == self->serial)
    return;
  if (has_none || (done->evaluation != NULL && done->evaluation->is_draft)) {
    submit_recipe(self, self->finishing);
  } else {
    ft_lane_cancel(self->finishing);
    self->finished_serial = done->serial;
    if (done->evaluation != NULL)
      take_exact(self, done->evaluation);
  }
  if (!has_none)
    show(self, done->evaluation, done->error);
}

/* One that later edits have passed by is not shown, but still serves their drafts and the verdict.
 */
static void
take_finished(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;
  g_autoptr(Job) done = output;

  if (done->evaluation != NULL)
    take_exact(self, done->evaluation);
  if (done->serial != self->serial)
    return;
  self->finished_serial = done->serial;
  ft_lane_hurry(self->judging);
  show(self, done->evaluation, done->error);
}

/* The verdict on screen may lag behind the recipe, so the search judges for itself. */
static gpointer
find_fix(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  g_autoptr(FtEvaluation) present = ft_evaluation_new(
      job->evaluation, job->evaluation->loaded, job->recipe, FT_PACE_EXACT, cancellable, error);
  const FtEvaluation *chosen = present != NULL && job->is_for_partner ? present->partner : present;
  g_autoptr(FtVerdict) verdict =
      chosen != NULL ? ft_verdict_new(chosen->result, -1, cancellable) : NULL;
  g_autoptr(Job) done = g_new0(Job, 1);

  if (verdict != NULL)
    done->recipe = ft_fix_floor(chosen->loaded, verdict, &done->deeds, cancellable, error);
  return done->recipe != NULL ? g_steal_pointer(&done) : NULL;
}

static void
take_fix(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;
  g_autoptr(Job) done = output;

  if (done == NULL) {
    show(self, NULL, error);
  } else if (done->deeds != NULL) {
    ft_document_edit_as(self, _("Fix"), done->recipe, self->fix_continues);
    g_signal_emit_by_name(self, "fixed", done->deeds);
  }
  g_signal_emit_by_name(self, "judged");
}

void
ft_document_evaluate(FtDocument *self)
{
  ft_lane_cancel(self->fixing);
  self->serial++;
  submit_recipe(self, self->drafting);
}

void
ft_document_cancel_lanes(FtDocument *self)
{
  ft_lane_cancel(self->drafting);
  ft_lane_cancel(self->finishing);
  ft_lane_cancel(self->judging);
  ft_lane_cancel(self->fixing);
}

void
ft_document_set_evaluation(FtDocument *self, FtEvaluation *evaluation)
{
  if (evaluation->partner == NULL)
    ft_document_choose_partner(self, FALSE);
  ft_document_cancel_lanes(self);
  forget_verdict(self);
  g_clear_pointer(&self->problem, g_free);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  self->evaluation = ft_evaluation_ref(evaluation);
  self->finished_serial = self->serial;
  take_exact(self, evaluation);
}

void
ft_document_show_as_uploaded(FtDocument *self, gboolean as_uploaded)
{
  self->as_uploaded = as_uploaded;
  if (self->evaluation != NULL)
    ft_document_evaluate(self);
}

void
ft_document_start_fix(FtDocument *self, gboolean continues)
{
  self->fix_continues = continues;
  submit_recipe(self, self->fixing);
  g_signal_emit_by_name(self, "judged");
}

void
ft_document_fix(FtDocument *self)
{
  ft_document_start_fix(self, FALSE);
}

gboolean
ft_document_is_pending(FtDocument *self)
{
  return self->finished_serial != self->serial || ft_lane_is_busy(self->judging);
}

gboolean
ft_document_is_fixing(FtDocument *self)
{
  return ft_lane_is_busy(self->fixing);
}

void
ft_document_init_lanes(FtDocument *self)
{
  static const FtLaneWork drafting = {draft, take_draft, job_free, job_free, FT_LANE_KEEPS_UP};
  static const FtLaneWork finishing = {finish, take_finished, job_free, job_free, FT_LANE_CAN_WAIT};
  static const FtLaneWork judging = {judge, take_verdict, job_free, job_free, FT_LANE_CAN_WAIT};
  static const FtLaneWork fixing = {find_fix, take_fix, job_free, job_free};

  self->drafting = ft_lane_new(&drafting, self);
  self->finishing = ft_lane_new(&finishing, self);
  self->judging = ft_lane_new(&judging, self);
  self->fixing = ft_lane_new(&fixing, self);
}

void
ft_document_clear_lanes(FtDocument *self)
{
  ft_lane_free(self->drafting);
  ft_lane_free(self->finishing);
  ft_lane_free(self->judging);
  ft_lane_free(self->fixing);
  forget_verdict(self);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  g_clear_pointer(&self->exact, ft_evaluation_unref);
  g_free(self->problem);
}
