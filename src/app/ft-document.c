#include "ft-document-private.h"
#include "ft-fix.h"
#include "ft-step.h"

G_DEFINE_FINAL_TYPE(FtDocument, ft_document, G_TYPE_OBJECT)

enum { OPENED, EDITED, EVALUATED, JUDGED, N_SIGNALS };

static guint signals[N_SIGNALS];

/* What goes to a worker and comes back. Each lane uses the fields that it needs. */
typedef struct {
  FtEvaluation *evaluation;
  FtRecipe *recipe;
  gboolean as_uploaded;
  FtSlRoute route;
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
  g_signal_emit(self, signals[JUDGED], 0);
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
    ft_evaluation_show_as_uploaded(evaluation, job->route, cancellable);
  return evaluation;
}

/* An evaluation's recipe holds the files that it names, which later edits need not read again. */
static void
keep_loaded_files(FtDocument *self)
{
  FtRecipe *loaded = self->evaluation->result->recipe;
  FtRecipe *present = ft_document_get_recipe(self);

  if (ft_recipe_equal(loaded, present)) {
    self->history->pdata[self->present] = ft_recipe_ref(loaded);
    ft_recipe_unref(present);
  }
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
    keep_loaded_files(self);
    start_judging(self);
  }
  g_signal_emit(self, signals[EVALUATED], 0);
}

/* The verdict on screen may lag behind the recipe, so the search judges for itself. */
static gpointer
find_fix(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  FtClip *source = job->evaluation->loaded;
  g_autoptr(FtResult) result = ft_result_new(source, job->recipe, NULL, cancellable, error);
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
  g_signal_emit(self, signals[JUDGED], 0);
}

static void
submit_recipe(FtDocument *self, FtLane *lane)
{
  Job *job = job_new(self->evaluation);

  job->recipe = ft_recipe_ref(ft_document_get_recipe(self));
  job->as_uploaded = self->as_uploaded;
  job->route = self->route;
  ft_lane_submit(lane, job);
}

static void
follow_recipe(FtDocument *self)
{
  ft_lane_cancel(self->fixing);
  submit_recipe(self, self->evaluating);
  g_signal_emit(self, signals[EDITED], 0);
}

void
ft_document_replace(FtDocument *self, GFile *file, GPtrArray *warnings, FtEvaluation *evaluation,
                    FtRecipe *unedited_recipe)
{
  ft_lane_cancel(self->evaluating);
  ft_lane_cancel(self->judging);
  ft_lane_cancel(self->fixing);
  forget_verdict(self);
  g_clear_pointer(&self->name, g_free);
  g_clear_pointer(&self->warnings, g_ptr_array_unref);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  g_clear_pointer(&self->problem, g_free);

  g_clear_pointer(&self->unedited_recipe, ft_recipe_unref);

  g_set_object(&self->file, file);
  self->unedited_recipe = ft_recipe_ref(unedited_recipe);
  self->name = ft_file_get_display_name(file);
  self->warnings = g_ptr_array_ref(warnings);
  self->evaluation = ft_evaluation_ref(evaluation);
  g_ptr_array_set_size(self->history, 0);
  g_ptr_array_add(self->history, ft_recipe_ref(evaluation->result->recipe));
  self->present = 0;
  self->step_is_open = FALSE;

  start_judging(self);
  g_signal_emit(self, signals[OPENED], 0);
  ft_document_mark_saved(self, NULL, evaluation->result->recipe);
  g_signal_emit(self, signals[EVALUATED], 0);
  g_signal_emit(self, signals[JUDGED], 0);
}

void
ft_document_mark_saved(FtDocument *self, GFile *file, FtRecipe *recipe)
{
  g_autoptr(FtRecipe) old = self->saved_recipe;

  g_set_object(&self->saved_file, file);
  self->saved_recipe = ft_recipe_ref(recipe);
  g_signal_emit(self, signals[EDITED], 0);
}

void
ft_document_edit(FtDocument *self, FtRecipe *recipe, gboolean continues)
{
  g_autoptr(FtRecipe) next = ft_recipe_ref(recipe);

  self->step_is_open &= continues;
  if (self->evaluation == NULL || ft_recipe_equal(next, ft_document_get_recipe(self)))
    return;

  if (self->step_is_open)
    self->present--;
  g_ptr_array_set_size(self->history, (int)self->present + 1);
  /* A drag that comes back to where it began is no step. */
  self->step_is_open = !ft_recipe_equal(next, ft_document_get_recipe(self));
  if (self->step_is_open) {
    g_ptr_array_add(self->history, g_steal_pointer(&next));
    self->present++;
  }
  follow_recipe(self);
}

void
ft_document_set(FtDocument *self, const char *name, GVariant *value, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self));

  ft_recipe_set(&recipe, name, value);
  ft_document_edit(self, recipe, continues);
}

void
ft_document_get_trim(FtDocument *self, int *first, int *last)
{
  const FtClip *source = self->evaluation->result->source;
  double final = MAX(ft_clip_get_info(source)->n_frames - 1, 0);
  double from = 0, to = 0;

  ft_trim_get_frames(ft_document_get_recipe(self), source, &from, &to);
  *first = (int)fmin(from, final);
  *last = (int)CLAMP(to, *first, final);
}

void
ft_document_move_trim(FtDocument *self, gboolean is_end, double frame, gboolean continues)
{
  const FtClip *source = self->evaluation->result->source;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self));
  int start = ft_clip_get_first_motion_frame(source);
  int final = MAX(ft_clip_get_info(source)->n_frames - 1, 0);
  int first = 0, last = 0;

  ft_document_get_trim(self, &first, &last);
  if (is_end)
    last = (int)CLAMP(round(frame), first, final);
  else
    first = (int)CLAMP(round(frame), start, last);
  ft_recipe_set_trim(&recipe, (FtMoment){first > start ? first : -1},
                     (FtMoment){last < final ? last : -1});
  ft_document_edit(self, recipe, continues);
}

void
ft_document_show_as_uploaded(FtDocument *self, gboolean as_uploaded, FtSlRoute route)
{
  self->as_uploaded = as_uploaded;
  self->route = route;
  submit_recipe(self, self->evaluating);
}

void
ft_document_fix(FtDocument *self)
{
  submit_recipe(self, self->fixing);
  g_signal_emit(self, signals[JUDGED], 0);
}

gboolean
ft_document_is_fixing(FtDocument *self)
{
  return ft_lane_is_busy(self->fixing);
}

gboolean
ft_document_can_undo(FtDocument *self)
{
  return self->present > 0;
}

gboolean
ft_document_can_redo(FtDocument *self)
{
  return self->present + 1 < self->history->len;
}

void
ft_document_undo(FtDocument *self)
{
  g_return_if_fail(ft_document_can_undo(self));

  self->present--;
  self->step_is_open = FALSE;
  follow_recipe(self);
}

void
ft_document_redo(FtDocument *self)
{
  g_return_if_fail(ft_document_can_redo(self));

  self->present++;
  follow_recipe(self);
}

/* Trying a clip on another avatar changes the file only through the fixes that use the avatar. */
static FtRecipe *
without_trials(FtRecipe *recipe)
{
  FtRecipe *edits = ft_recipe_ref(recipe);

  if (!ft_recipe_get_flag(recipe, "ground") && !ft_recipe_get_flag(recipe, "lock-feet")) {
    ft_recipe_set(&edits, "avatar", NULL);
    ft_recipe_set(&edits, "made-for", NULL);
    ft_recipe_set(&edits, "no-floor", NULL);
  }
  return edits;
}

gboolean
ft_document_is_modified(FtDocument *self)
{
  g_autoptr(FtRecipe) saved = without_trials(self->saved_recipe);
  g_autoptr(FtRecipe) present = without_trials(ft_document_get_recipe(self));

  return !ft_recipe_equal(saved, present);
}

FtRecipe *
ft_document_get_unedited_recipe(FtDocument *self)
{
  return self->unedited_recipe;
}

FtRecipe *
ft_document_get_recipe(FtDocument *self)
{
  return self->history->pdata[self->present];
}

GFile *
ft_document_get_file(FtDocument *self)
{
  return self->file;
}

GFile *
ft_document_get_saved_file(FtDocument *self)
{
  return self->saved_file;
}

const char *
ft_document_get_name(FtDocument *self)
{
  return self->name;
}

const GPtrArray *
ft_document_get_warnings(FtDocument *self)
{
  return self->warnings;
}

FtEvaluation *
ft_document_get_evaluation(FtDocument *self)
{
  return self->evaluation;
}

const char *
ft_document_get_problem(FtDocument *self)
{
  return self->problem;
}

FtVerdict *
ft_document_get_verdict(FtDocument *self)
{
  return self->verdict;
}

FtAnalysis *
ft_document_get_source_analysis(FtDocument *self)
{
  return self->source_analysis;
}

FtDocument *
ft_document_new(void)
{
  return g_object_new(FT_TYPE_DOCUMENT, NULL);
}

static void
ft_document_finalize(GObject *object)
{
  FtDocument *self = FT_DOCUMENT(object);

  ft_lane_free(self->evaluating);
  ft_lane_free(self->judging);
  ft_lane_free(self->fixing);
  forget_verdict(self);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  g_clear_pointer(&self->warnings, g_ptr_array_unref);
  g_clear_object(&self->file);
  g_clear_object(&self->saved_file);
  g_free(self->name);
  g_free(self->problem);
  ft_recipe_unref(self->saved_recipe);
  ft_recipe_unref(self->unedited_recipe);
  g_ptr_array_unref(self->history);
  G_OBJECT_CLASS(ft_document_parent_class)->finalize(object);
}

static void
ft_document_class_init(FtDocumentClass *class)
{
  static const char *const names[] = {"opened", "edited", "evaluated", "judged"};

  G_OBJECT_CLASS(class)->finalize = ft_document_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], FT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
ft_document_init(FtDocument *self)
{
  static const FtLaneWork evaluating = {evaluate, take_evaluation, job_free,
                                        (GDestroyNotify)ft_evaluation_unref};
  static const FtLaneWork judging = {judge, take_verdict, job_free, job_free};
  static const FtLaneWork fixing = {find_fix, take_fix, job_free, (GDestroyNotify)ft_recipe_unref};

  self->evaluating = ft_lane_new(&evaluating, self);
  self->judging = ft_lane_new(&judging, self);
  self->fixing = ft_lane_new(&fixing, self);
  self->saved_recipe = ft_recipe_new();
  self->unedited_recipe = ft_recipe_new();
  self->history = g_ptr_array_new_with_free_func((GDestroyNotify)ft_recipe_unref);
  g_ptr_array_add(self->history, ft_recipe_new());
}
