#include "ft-outcome.h"

#include "ft-draft.h"
#include "ft-sl-left-out.h"

static gboolean
has_same_settings(const FtOutcome *self, const FtOutcome *other)
{
  return other != NULL && ft_recipe_is_same(self->settings, other->settings) &&
         ft_destination_equal(&self->destination, &other->destination);
}

static FtClip *
draft(FtOutcome *self, FtDrafting drafting, const FtOutcome *earlier, GError **error)
{
  self->is_draft = TRUE;
  if (drafting == FT_DRAFT_REPEATS && earlier != NULL)
    return ft_draft_repeat_change(self->input, earlier->input, earlier->clip);
  if (drafting != FT_DRAFT_REUSES)
    return ft_clip_ref(self->input);
  if (!has_same_settings(self, earlier) || ft_clip_get_info(earlier->clip)->n_frames == 0) {
    ft_draft_refuse(error);
    return NULL;
  }
  self->notes = earlier->notes;
  if (earlier->clip == earlier->input)
    return ft_clip_ref(self->input);
  return ft_draft_reuse_poses(self->input, earlier->clip);
}

static gboolean
is_slow(const FtStep *step, const FtClip *input, const FtRecipe *settings)
{
  /* A clip that is joined on may be the long one. */
  const GPtrArray *joined = ft_recipe_get_loaded(settings, "append");
  gint64 n_frames = ft_clip_get_info(input)->n_frames;

  for (guint i = 0; joined != NULL && i < joined->len; i++)
    n_frames += ft_clip_get_info(joined->pdata[i])->n_frames;
  return step->drafting != FT_DRAFT_RUNS && n_frames > FT_MOST_QUICK_FRAMES;
}

FtOutcome *
ft_outcome_new(const FtStep *step, FtClip *input, const FtEdit *edit, FtOutcome *earlier,
               FtPace pace, GError **error)
{
  g_autoptr(FtOutcome) self = g_atomic_rc_box_new(FtOutcome);
  FtEdit own = *edit;

  *self = (FtOutcome){ft_clip_ref(input), ft_step_select_settings(step, edit->recipe),
                      *edit->destination, NULL,
                      *edit->notes,       ft_warnings_new()};
  if (has_same_settings(self, earlier) && input == earlier->input)
    return g_atomic_rc_box_acquire(earlier);

  own.recipe = self->settings;
  own.avatar = ft_destination_get_avatar(edit->destination, self->settings, input);
  own.notes = &self->notes;
  own.warnings = self->warnings;

  gboolean is_spared = step->sets_height && ft_sl_is_overlay(input);

  if (!is_spared && !ft_step_can_apply(step, input, &own, error))
    return NULL;
  if (is_spared || (step->sets_height && ft_sl_leaves_height(input))) {
    self->clip = ft_clip_ref(input);
    return g_steal_pointer(&self);
  }

  gboolean must_hurry = pace == FT_PACE_DRAFT && is_slow(step, input, self->settings);

  own.is_sketch = must_hurry ? &self->is_draft : NULL;
  if (must_hurry && step->drafting != FT_DRAFT_SKETCHES)
    self->clip = draft(self, step->drafting, earlier, error);
  else
    self->clip = step->run(input, &own, error);
  return self->clip != NULL ? g_steal_pointer(&self) : NULL;
}

static void
clear(gpointer data)
{
  FtOutcome *self = data;

  ft_clip_unref(self->input);
  ft_recipe_unref(self->settings);
  g_clear_pointer(&self->clip, ft_clip_unref);
  ft_warnings_unref(self->warnings);
}

void
ft_outcome_unref(FtOutcome *self)
{
  g_atomic_rc_box_release_full(self, clear);
}
