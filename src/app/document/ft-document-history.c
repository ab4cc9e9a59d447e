/* Edits, undoing them, and whether they are saved. */
#include "ft-document-private.h"
#include "ft-step.h"

static void
follow_recipe(FtDocument *self)
{
  ft_document_follow_named_files(self, NULL);
  ft_document_evaluate(self);
  g_signal_emit_by_name(self, "edited");
}

static void
add_to_history(FtDocument *self, FtRecipe *recipe, gboolean continues)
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
ft_document_edit(FtDocument *self, FtRecipe *recipe, gboolean continues)
{
  gboolean asks_for_fix = ft_recipe_get_flag(recipe, "fix");
  g_autoptr(FtRecipe) plain = ft_recipe_ref(recipe);

  ft_recipe_set(&plain, "fix", NULL);
  add_to_history(self, plain, continues);
  if (asks_for_fix && self->evaluation != NULL)
    ft_document_start_fix(self, TRUE);
}

void
ft_document_set(FtDocument *self, const char *name, GVariant *value, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self));

  ft_recipe_set(&recipe, name, value);
  ft_document_edit(self, recipe, continues);
}

double
ft_document_get_fitting_size(FtDocument *self)
{
  return ft_result_get_unscaled_size(self->evaluation->result) *
         ft_recipe_get_number(ft_document_get_recipe(self), "scale");
}

double
ft_document_get_saved_size(FtDocument *self)
{
  return ft_recipe_get_saved_size(ft_document_get_recipe(self), ft_document_get_fitting_size(self));
}

const FtFormat *
ft_document_get_format(FtDocument *self)
{
  const FtFormat *format = ft_recipe_get_format(ft_document_get_recipe(self));

  return format != NULL ? format : self->evaluation->result->destination.usual_format;
}

void
ft_document_set_format(FtDocument *self, const FtFormat *format)
{
  gboolean is_usual = format == self->evaluation->result->destination.usual_format;

  ft_document_set(self, "format", is_usual ? NULL : g_variant_new_string(format->name), FALSE);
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

gboolean
ft_document_fit_trim(FtDocument *self)
{
  g_autoptr(FtRecipe) fitted =
      ft_recipe_fit_trim(ft_document_get_recipe(self), self->evaluation->result->source);

  if (ft_recipe_equal(fitted, ft_document_get_recipe(self)))
    return FALSE;
  /* It could only bring the news that the trim keeps nothing. */
  ft_lane_cancel(self->drafting);
  ft_document_edit(self, fitted, FALSE);
  return TRUE;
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

/* Trying a clip on another avatar changes the file only through the fixes that use the avatar,
 * or if the file holds the avatar itself. */
static FtRecipe *
without_trials(FtRecipe *recipe)
{
  const FtFormat *format = ft_recipe_get_format(recipe);
  FtRecipe *edits = ft_recipe_ref(recipe);

  ft_recipe_set_format(&edits, NULL);
  if (ft_recipe_get_flag(recipe, "ground") || ft_recipe_get_flag(recipe, "lock-feet") ||
      (format != NULL && format->carries_body))
    return edits;
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (setting->is_trial)
      ft_recipe_set(&edits, setting->name, NULL);
  }
  return edits;
}

gboolean
ft_document_is_modified(FtDocument *self)
{
  g_autoptr(FtRecipe) saved = without_trials(self->saved_recipe);
  g_autoptr(FtRecipe) present = without_trials(ft_document_get_recipe(self));

  /* Looking through a file's takes is no work to lose. */
  if (self->saved_file == NULL)
    ft_recipe_copy_setting(&present, saved, "take");
  return self->is_only_copy || self->saved_is_outdated || !ft_recipe_equal(saved, present) ||
         (self->saved_file != NULL && ft_recipe_files_differ(saved, present));
}
