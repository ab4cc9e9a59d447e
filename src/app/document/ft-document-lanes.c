/* Evaluating, judging and fixing, on workers. */
#include "ft-document-private.h"
#include "ft-fix.h"
#include "ft-recipe-files.h"

/* What goes to a worker and comes back. Each lane uses the fields that it needs. */
typedef struct {
  FtEvaluation *evaluation;
  FtRecipe *recipe;
  gboolean as_uploaded;
  FtVerdict *verdict;
  FtAnalysis *source_analysis;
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
  g_clear_pointer(&job->verdict, ft_verdict_unref);
  g_clear_pointer(&job->source_analysis, ft_analysis_unref);
  g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static void
forget_verdict(FtDocument *self)
{
  g_clear_pointer(&self->judged, ft_evaluation_unref);
  g_clear_pointer(&self->verdict, ft_verdict_unref);
  g_clear_pointer(&self->source_analysis, ft_analysis_unref);
}

static gpointer
judge(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  g_autoptr(Job) done = job_new(job->evaluation);

  done->verdict = ft_verdict_new(job->evaluation->shown, -1, cancellable);
  done->source_analysis = job->source_analysis != NULL
                              ? ft_analysis_ref(job->source_analysis)
                              : ft_analysis_new(job->evaluation->source_stage, cancellable);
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
  self->source_analysis = g_steal_pointer(&done->source_analysis);
  g_signal_emit_by_name(self, "judged");
}

static void
start_judging(FtDocument *self)
{
  Job *job = job_new(self->evaluation);

  if (self->judged != NULL && ft_evaluation_shares_source(self->judged, self->evaluation))
    job->source_analysis = ft_analysis_ref(self->source_analysis);
  ft_lane_submit(self->judging, job);
}

static gpointer
evaluate(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  FtEvaluation *evaluation =
      ft_evaluation_new(job->evaluation->loaded, job->recipe, cancellable, error);

  if (evaluation != NULL && job->as_uploaded)
    ft_evaluation_show_as_uploaded(evaluation, cancellable);
  return evaluation;
}

static void
take_evaluation(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;

  g_free(self->problem);
  self->problem = error != NULL ? g_strdup(error->message) : NULL;
  if (output != NULL) {
    ft_evaluation_unref(self->evaluation);
    self->evaluation = output;
    ft_document_follow_named_files(self, self->evaluation->result->recipe);
    start_judging(self);
  }
  g_signal_emit_by_name(self, "evaluated");
}

/* The verdict on screen may lag behind the recipe, so the search judges for itself. */
static gpointer
find_fix(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  FtClip *source = job->evaluation->loaded;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(job->recipe);
  g_autoptr(FtResult) result = ft_recipe_load_files(&recipe, cancellable, error)
                                   ? ft_result_new(source, recipe, cancellable, error)
                                   : NULL;
  g_autoptr(FtVerdict) verdict = result != NULL ? ft_verdict_new(result, -1, cancellable) : NULL;

  return verdict != NULL ? ft_fix_floor(source, verdict, cancellable, error) : NULL;
}

static void
take_fix(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;
  g_autoptr(FtRecipe) recipe = output;

  if (recipe != NULL)
    ft_document_edit(self, recipe, FALSE);
  else
    take_evaluation(self, NULL, error);
  g_signal_emit_by_name(self, "judged");
}

static void
submit_recipe(FtDocument *self, FtLane *lane)
{
  Job *job = job_new(self->evaluation);

  job->recipe = ft_recipe_ref(ft_document_get_recipe(self));
  job->as_uploaded = self->as_uploaded;
  ft_lane_submit(lane, job);
}

void
ft_document_evaluate(FtDocument *self)
{
  ft_lane_cancel(self->fixing);
  submit_recipe(self, self->evaluating);
}

void
ft_document_cancel_lanes(FtDocument *self)
{
  ft_lane_cancel(self->evaluating);
  ft_lane_cancel(self->judging);
  ft_lane_cancel(self->fixing);
}

void
ft_document_set_evaluation(FtDocument *self, FtEvaluation *evaluation)
{
  ft_document_cancel_lanes(self);
  forget_verdict(self);
  g_clear_pointer(&self->problem, g_free);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  self->evaluation = ft_evaluation_ref(evaluation);
  start_judging(self);
}

void
ft_document_show_as_uploaded(FtDocument *self, gboolean as_uploaded)
{
  self->as_uploaded = as_uploaded;
  if (self->evaluation != NULL)
    submit_recipe(self, self->evaluating);
}

void
ft_document_fix(FtDocument *self)
{
  submit_recipe(self, self->fixing);
  g_signal_emit_by_name(self, "judged");
}

gboolean
ft_document_is_fixing(FtDocument *self)
{
  return ft_lane_is_busy(self->fixing);
}

void
ft_document_init_lanes(FtDocument *self)
{
  static const FtLaneWork evaluating = {evaluate, take_evaluation, job_free,
                                        (GDestroyNotify)ft_evaluation_unref};
  static const FtLaneWork judging = {judge, take_verdict, job_free, job_free, .can_wait = TRUE};
  static const FtLaneWork fixing = {find_fix, take_fix, job_free, (GDestroyNotify)ft_recipe_unref};

  self->evaluating = ft_lane_new(&evaluating, self);
  self->judging = ft_lane_new(&judging, self);
  self->fixing = ft_lane_new(&fixing, self);
}

void
ft_document_clear_lanes(FtDocument *self)
{
  ft_lane_free(self->evaluating);
  ft_lane_free(self->judging);
  ft_lane_free(self->fixing);
  forget_verdict(self);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  g_free(self->problem);
}
