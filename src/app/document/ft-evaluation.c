#include "ft-evaluation.h"
#include "ft-ghost.h"
#include "ft-recipe-files.h"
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

FtEvaluation *
ft_evaluation_new(const FtEvaluation *earlier, FtClip *loaded, FtRecipe *recipe, FtPace pace,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) whole = ft_recipe_ref(recipe);

  if (!ft_recipe_load_files(&whole, cancellable, error))
    return NULL;

  FtResult *result = ft_result_new_after(earlier != NULL ? earlier->result : NULL, loaded, whole,
                                         pace, cancellable, error);

  if (result == NULL)
    return NULL;

  FtEvaluation *self = g_atomic_rc_box_new0(FtEvaluation);

  self->loaded = ft_clip_ref(loaded);
  self->result = result;
  self->shown = ft_result_ref(result);
  self->is_draft = result->is_draft;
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
  /* A camera that turned with the figure would hide the turn. */
  if (ft_recipe_get(recipe, "turn") != NULL)
    self->framing.facing = self->source_framing.facing;
  return self;
}

void
ft_evaluation_show_as_uploaded(FtEvaluation *self, FtPace pace, GCancellable *cancellable)
{
  self->is_draft |= pace == FT_PACE_DRAFT &&
                    ft_clip_get_info(self->result->clip)->n_frames > FT_MOST_QUICK_FRAMES;
  if (self->is_draft)
    return;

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
