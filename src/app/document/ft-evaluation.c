#include "ft-evaluation.h"
#include "ft-couple.h"
#include "ft-ghost.h"
#include "ft-recipe-files.h"
#include "ft-sl-joints.h"
#include "ft-sl-left-out.h"
#include "ft-textures.h"

static gboolean
has_same_source(const FtEvaluation *earlier, const FtResult *result)
{
  const FtAvatar *avatar = earlier != NULL ? &earlier->source_stage->avatar : NULL;

  return avatar != NULL && earlier->source_stage->clip == result->source &&
         avatar->body == result->source_avatar.body && avatar->turn == result->source_avatar.turn;
}

static FtWarnings *
collect_remarks(const FtResult *result, const FtStage *stage)
{
  FtWarnings *remarks = ft_warnings_new();

  for (guint i = 0; i < result->n_remarks; i++)
    ft_warn(remarks, result->warnings->at[i].code, "%s", result->warnings->at[i].message);
  if (stage->cover != NULL)
    ft_model_decode_textures(stage->cover->model, remarks);
  return remarks;
}

/* Takes `series` and `result`. */
static FtEvaluation *
stage_result(const FtEvaluation *earlier, FtClip *loaded, FtResult *series, FtResult *result)
{
  FtEvaluation *self = g_atomic_rc_box_new0(FtEvaluation);
  int group = ft_recipe_get_choice(result->recipe, "joints");

  self->loaded = ft_clip_ref(loaded);
  self->series = series;
  self->result = result;
  self->shown = ft_result_ref(result);
  self->is_draft = series->is_draft;
  self->stage = ft_stage_new(result->clip, &result->avatar);
  self->remarks = collect_remarks(result, self->stage);
  self->framing = ft_framing_measure(self->stage);
  if (has_same_source(earlier, result)) {
    self->source_stage = ft_stage_ref(earlier->source_stage);
    self->source_framing = earlier->source_framing;
  } else {
    self->source_stage = ft_stage_new(result->source, &result->source_avatar);
    self->source_framing = ft_framing_measure(self->source_stage);
  }
  self->differs = ft_ghost_differs(result, self->stage, self->source_stage);
  self->is_partial =
      (group > FT_SL_ALL && group < FT_SL_HOLD_ALL) || ft_sl_is_overlay(result->clip);
  /* A camera that turned with the figure would hide the turn. */
  if (ft_recipe_get(result->recipe, "turn") != NULL)
    self->framing.facing = self->source_framing.facing;
  return self;
}

static FtClip *
get_partner_source(const FtEvaluation *earlier, const FtResult *lead, GError **error)
{
  g_autoptr(FtWarnings) told_on_export = ft_warnings_new();

  if (earlier != NULL && earlier->partner != NULL && earlier->result->source == lead->source &&
      ft_recipe_get_loaded(earlier->result->recipe, "partner") ==
          ft_recipe_get_loaded(lead->recipe, "partner"))
    return ft_clip_ref(earlier->partner->loaded);
  return ft_partner_new_source(lead, told_on_export, error);
}

static FtEvaluation *
new_partner(const FtEvaluation *earlier, const FtResult *lead, FtPace pace,
            GCancellable *cancellable, GError **error)
{
  const FtEvaluation *before = earlier != NULL ? earlier->partner : NULL;
  g_autoptr(FtClip) source = get_partner_source(earlier, lead, error);
  g_autoptr(FtRecipe) recipe = ft_partner_new_recipe(lead);

  if (source == NULL)
    return NULL;

  g_autoptr(FtResult) series = ft_result_new_after(before != NULL ? before->series : NULL, source,
                                                   recipe, pace, cancellable, error);
  FtResult *result = series != NULL ? ft_partner_conform(series, lead, error) : NULL;

  ft_couple_blame_partner(error);
  return result != NULL ? stage_result(before, source, g_steal_pointer(&series), result) : NULL;
}

/* Both are seen from one side, so that choosing the other does not swing the camera round. */
static void
frame_couple(FtEvaluation *lead, FtEvaluation *partner)
{
  lead->place = ft_partner_get_place(lead->result, partner->result);
  partner->place = ft_transform_relate(&lead->place, (FtTransform){.rotation = FT_QUAT_IDENTITY});
  lead->framing =
      ft_framing_add_companion(&lead->framing, lead->stage, partner->stage, lead->place);
  partner->framing =
      ft_framing_add_companion(&partner->framing, partner->stage, lead->stage, partner->place);
  partner->framing.facing =
      lead->framing.facing - 2 * atan2(lead->place.rotation.y, lead->place.rotation.w);
}

FtEvaluation *
ft_evaluation_new(const FtEvaluation *earlier, FtClip *loaded, FtRecipe *recipe, FtPace pace,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) whole = ft_recipe_ref(recipe);

  if (!ft_recipe_load_files(&whole, cancellable, error))
    return NULL;

  FtResult *result = ft_result_new_after(earlier != NULL ? earlier->series : NULL, loaded, whole,
                                         pace, cancellable, error);

  if (result == NULL)
    return NULL;

  g_autoptr(FtEvaluation) self = stage_result(earlier, loaded, ft_result_ref(result), result);

  if (ft_recipe_get(whole, "partner") == NULL)
    return g_steal_pointer(&self);
  self->partner = new_partner(earlier, result, pace, cancellable, error);
  if (self->partner == NULL)
    return NULL;
  self->is_draft = self->partner->is_draft |= self->is_draft;
  frame_couple(self, self->partner);
  return g_steal_pointer(&self);
}

void
ft_evaluation_show_as_uploaded(FtEvaluation *self, FtPace pace, GCancellable *cancellable)
{
  self->is_draft |= pace == FT_PACE_DRAFT &&
                    ft_clip_get_info(self->result->clip)->n_frames > FT_MOST_QUICK_FRAMES;
  if (self->is_draft)
    return;
  if (self->partner != NULL)
    ft_evaluation_show_as_uploaded(self->partner, pace, cancellable);

  FtResult *uploaded = ft_preflight_as_uploaded(self->result, cancellable, NULL);

  if (uploaded == NULL)
    return;
  ft_result_unref(self->shown);
  ft_stage_unref(self->stage);
  self->shown = uploaded;
  self->differs = TRUE;
  self->stage = ft_stage_new(uploaded->clip, &uploaded->avatar);
}

FtEvaluation *
ft_evaluation_ref(FtEvaluation *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtEvaluation *self = data;

  ft_clip_unref(self->loaded);
  ft_warnings_unref(self->remarks);
  g_clear_pointer(&self->partner, ft_evaluation_unref);
  ft_result_unref(self->series);
  ft_result_unref(self->result);
  ft_result_unref(self->shown);
  ft_stage_unref(self->stage);
  ft_stage_unref(self->source_stage);
}

void
ft_evaluation_unref(FtEvaluation *self)
{
  g_atomic_rc_box_release_full(self, clear);
}
