#include "ft-result.h"

#include "ft-clean-up.h"
#include "ft-draft.h"
#include "ft-embody.h"
#include "ft-outcome.h"
#include "ft-recipe-files.h"
#include "ft-root-motion.h"
#include "ft-standing.h"

typedef struct {
  FtResult *result;
  const FtResult *earlier;
  FtPace pace;
  FtNotes notes;
  GCancellable *cancellable;
} Run;

static void
free_outcome(gpointer outcome)
{
  if (outcome != NULL)
    ft_outcome_unref(outcome);
}

static FtOutcome *
find_earlier(const Run *run, const FtStep *step)
{
  /* Another reading of the source is another motion, of which old outcomes say nothing. */
  if (run->earlier == NULL ||
      (run->result->source != NULL && run->earlier->source != run->result->source))
    return NULL;
  return run->earlier->outcomes->pdata[step - ft_steps];
}

/* Moves the result's clip on by one step. */
static gboolean
take_step(Run *run, const FtStep *step, GError **error)
{
  FtResult *self = run->result;
  FtEdit edit = {self->recipe, &self->destination, .source = self->source, .notes = &run->notes,
                 .cancellable = run->cancellable};
  g_autoptr(FtOutcome) outcome = NULL;

  if (ft_step_is_asked(step, self->recipe)) {
    outcome = ft_outcome_new(step, self->clip, &edit, find_earlier(run, step), run->pace, error);
    if (outcome == NULL)
      return FALSE;
    ft_clip_unref(self->clip);
    self->clip = ft_clip_ref(outcome->clip);
    self->is_draft |= outcome->is_draft;
    run->notes = outcome->notes;
    ft_warnings_extend(self->warnings, outcome->warnings, NULL);
  }
  if (self->outcomes != NULL)
    g_ptr_array_add(self->outcomes, g_steal_pointer(&outcome));
  return TRUE;
}

/* Takes the steps from `*step` up to the one that runs `stop`, which may be NULL. */
static gboolean
run_up_to(Run *run, const FtStep **step, FtStepFunc *stop, GError **error)
{
  for (; (*step)->run != stop; ++*step) {
    if (!take_step(run, *step, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run_all(Run *run, GError **error)
{
  FtResult *self = run->result;
  const FtStep *step = ft_steps;

  if (!run_up_to(run, &step, ft_step_trim, error))
    return FALSE;
  self->source = ft_clip_ref(self->clip);
  self->n_remarks = self->warnings->len;
  self->destination = ft_destination_resolve(self->recipe, self->source, self->warnings);
  if (!run_up_to(run, &step, ft_step_join, error))
    return FALSE;

  int n_kept = ft_clip_get_info(self->clip)->n_frames;

  if (!take_step(run, step++, error))
    return FALSE;
  self->joined = MAX(ft_clip_get_info(self->clip)->n_frames - n_kept, 0);
  self->splice = run->notes.splice;
  /* Or the timeline would change its length under the pointer. */
  if (self->is_draft && run->earlier != NULL && ft_recipe_get(self->recipe, "append") != NULL) {
    self->joined = run->earlier->joined;
    self->splice = run->earlier->splice;
  }

  if (!run_up_to(run, &step, ft_step_loop, error))
    return FALSE;
  self->seam = ft_loop_get_seam(self->clip);
  self->lost_turn = ft_loop_get_lost_turn(self->clip);
  if (!run_up_to(run, &step, ft_step_output_axes, error))
    return FALSE;
  self->unturned = ft_clip_ref(self->clip);
  return run_up_to(run, &step, NULL, error);
}

static FtResult *
evaluate(Run *run, FtClip *source, FtRecipe *recipe, gboolean is_series, GError **error)
{
  g_return_val_if_fail(ft_recipe_holds_files(recipe), NULL);

  g_autoptr(FtResult) self = run->result = g_atomic_rc_box_new0(FtResult);

  self->recipe = ft_recipe_ref(recipe);
  self->clip = ft_clip_ref(source);
  self->warnings = ft_warnings_new();
  self->outcomes = is_series ? g_ptr_array_new_with_free_func(free_outcome) : NULL;
  if (!run_all(run, error)) {
    /* A step may fail on a stand-in and not on the real thing. */
    if (self->is_draft) {
      g_clear_error(error);
      ft_draft_refuse(error);
    }
    return NULL;
  }

  const FtDestination *destination = &self->destination;

  self->avatar = ft_destination_get_avatar(destination, recipe, self->clip);
  /* The steps do without this limit, since In place may bring a clip back within it. */
  self->avatar.reach = destination->format->reach;
  self->source_avatar =
      (FtAvatar){destination->source_body, ft_clip_get_info(self->source)->made_for,
                 run->notes.source_turn + run->notes.facing_turn};
  self->turn =
      run->notes.facing_turn + ft_recipe_get_number(recipe, "turn") * FT_RADIANS_PER_DEGREE;
  self->kinship = run->notes.kinship;
  self->removed_speed = run->notes.removed_speed;
  return g_steal_pointer(&self);
}

FtResult *
ft_result_new(FtClip *source, FtRecipe *recipe, GCancellable *cancellable, GError **error)
{
  return evaluate(&(Run){.cancellable = cancellable}, source, recipe, FALSE, error);
}

FtResult *
ft_result_new_after(const FtResult *earlier, FtClip *source, FtRecipe *recipe, FtPace pace,
                    GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(earlier == NULL || (earlier->outcomes != NULL && !earlier->is_draft), NULL);

  return evaluate(&(Run){.earlier = earlier, .pace = pace, .cancellable = cancellable}, source,
                  recipe, TRUE, error);
}

FtResult *
ft_result_new_showing(const FtResult *other, FtClip *clip, FtAvatar avatar)
{
  FtResult *self = g_atomic_rc_box_dup(sizeof *other, (gpointer)other);

  ft_recipe_ref(self->recipe);
  ft_clip_ref(self->source);
  ft_clip_ref(self->unturned);
  ft_warnings_ref(self->warnings);
  self->clip = ft_clip_ref(clip);
  self->avatar = avatar;
  self->outcomes = NULL;
  return self;
}

FtResult *
ft_result_ref(FtResult *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtResult *self = data;

  ft_recipe_unref(self->recipe);
  g_clear_pointer(&self->source, ft_clip_unref);
  ft_clip_unref(self->clip);
  g_clear_pointer(&self->unturned, ft_clip_unref);
  ft_warnings_unref(self->warnings);
  g_clear_pointer(&self->outcomes, g_ptr_array_unref);
}

void
ft_result_unref(FtResult *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

double
ft_result_get_unscaled_size(const FtResult *self)
{
  return ft_clip_get_info(self->clip)->made_for / ft_recipe_get_number(self->recipe, "scale");
}

gboolean
ft_result_can_apply(const FtResult *self, const char *setting, GError **error)
{
  /* With no settings, a condition answers for its step as people usually ask for it. */
  g_autoptr(FtRecipe) none = ft_recipe_new();
  FtEdit edit = {none, &self->destination, self->avatar, self->source};

  for (const FtStep *step = ft_steps; step->name != NULL; step++) {
    for (int i = 0; step->requests[i].setting != NULL; i++) {
      if (step->requests[i].can_apply != NULL && g_str_equal(step->requests[i].setting, setting))
        return step->requests[i].can_apply(self->unturned, &edit, error);
    }
  }
  return TRUE;
}

static FtClip *
get_figure(const FtResult *self)
{
  if (!self->destination.format->carries_body)
    return ft_clip_ref(self->clip);

  g_autoptr(FtStage) stage = ft_stage_new(self->clip, &self->avatar);

  return ft_stage_embody(stage);
}

FtClip *
ft_result_get_output(const FtResult *self)
{
  g_return_val_if_fail(!self->is_draft, NULL);

  g_autoptr(FtClip) figure = get_figure(self);

  return self->destination.has_root ? ft_root_motion_new(figure) : g_steal_pointer(&figure);
}

static FtTransform *
find_stance(const FtResult *self, const FtClip *output)
{
  const FtClipInfo *info = ft_clip_get_info(output);
  const FtClip *target = ft_recipe_get_target(self->recipe);
  const FtClip *model = target != NULL ? target : self->source;
  FtTransform *stance = g_new(FtTransform, info->skeleton->n_joints);

  /* These skeletons are built standing. Any other shows it only in its file's own motion. */
  if (self->avatar.body->has_own_bones || ft_recipe_targets_second_life(self->recipe) ||
      ft_recipe_get_flag(self->recipe, "t-pose"))
    model = output;

  const FtClipInfo *given = ft_clip_get_info(model);
  FtQuat axes = ft_up_get_turn(given->up, info->up);

  ft_standing_pose_find(model, stance);
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    if (given->up != info->up)
      stance[j] = ft_transform_turn_axes(stance[j], axes);
    stance[j].position =
        ft_vec3_scale(stance[j].position, info->skeleton_size / given->skeleton_size);
  }
  return stance;
}

FtTransform *
ft_result_find_stance(const FtResult *self)
{
  g_autoptr(FtClip) figure = get_figure(self);
  g_autofree FtTransform *stance = find_stance(self, figure);

  return self->destination.has_root ? ft_root_motion_adapt_pose(figure, stance)
                                    : g_steal_pointer(&stance);
}
