#include "ft-evaluation.h"
#include "ft-recipe-files.h"

FtEvaluation *
ft_evaluation_new(FtClip *loaded, FtRecipe *recipe, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) whole = ft_recipe_ref(recipe);
  FtResult *result = ft_recipe_load_files(&whole, cancellable, error)
                         ? ft_result_new(loaded, whole, cancellable, error)
                         : NULL;

  if (result == NULL)
    return NULL;

  FtEvaluation *self = g_atomic_rc_box_new0(FtEvaluation);

  self->loaded = ft_clip_ref(loaded);
  self->result = result;
  self->shown = ft_result_ref(result);
  self->stage = ft_stage_new(result->clip, &result->avatar);
  self->source_stage = ft_stage_new(result->source, &result->source_avatar);
  self->framing = ft_framing_measure(self->stage);
  self->source_framing = ft_framing_measure(self->source_stage);
  /* A camera that turned with the figure would hide the turn. */
  if (ft_recipe_get(recipe, "turn") != NULL)
    self->framing.facing = self->source_framing.facing;
  return self;
}

void
ft_evaluation_show_as_uploaded(FtEvaluation *self, GCancellable *cancellable)
{
  FtResult *uploaded = ft_preflight_as_uploaded(self->result, cancellable, NULL);

  if (uploaded == NULL)
    return;
  ft_result_unref(self->shown);
  ft_stage_unref(self->stage);
  self->shown = uploaded;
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

gboolean
ft_evaluation_shares_source(const FtEvaluation *a, const FtEvaluation *b)
{
  const FtClipInfo *x = ft_clip_get_info(a->result->source);
  const FtClipInfo *y = ft_clip_get_info(b->result->source);

  return a->loaded == b->loaded && x->has_reference == y->has_reference && x->up == y->up &&
         x->metres_per_unit == y->metres_per_unit && x->roles->hips == y->roles->hips &&
         a->result->source_avatar.body == b->result->source_avatar.body &&
         a->result->source_avatar.size == b->result->source_avatar.size;
}
