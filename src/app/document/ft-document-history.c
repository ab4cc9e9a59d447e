/* Edits, undoing them, and whether they are saved. */
#include "ft-document-cuts.h"
#include "ft-document-private.h"
#include "ft-recipe-text.h"
#include "ft-step.h"

#include <glib/gi18n.h>

static void
follow_recipe(FtDocument *self)
{
  ft_document_keep_choice_valid(self);
  ft_document_follow_named_files(self, NULL);
  ft_document_evaluate(self);
  g_signal_emit_by_name(self, "edited");
}

void
ft_document_edit_project(FtDocument *self, const char *name, FtProject *project, gboolean continues)
{
  g_autoptr(FtProject) next = ft_project_ref(project);
  g_autofree char *words = g_strdup(name);

  self->step_is_open &= continues;
  if (self->evaluation == NULL || ft_project_equal(next, ft_document_get_project(self)))
    return;
  if (self->step_is_open)
    self->present--;
  g_array_set_size(self->history, self->present + 1);
  /* A drag that comes back to where it began is no step. */
  self->step_is_open = !ft_project_equal(next, ft_document_get_project(self));
  if (self->step_is_open) {
    if (words == NULL)
      words = ft_recipe_describe_change(ft_document_get_project(self)->recipe, next->recipe);
    g_array_append_vals(self->history,
                        &(FtHistoryStep){g_steal_pointer(&next), g_steal_pointer(&words)}, 1);
    self->present++;
  }
  follow_recipe(self);
}

void
ft_document_edit_couple(FtDocument *self, const char *name, FtRecipe *recipe, gboolean continues)
{
  gboolean asks_for_fix = ft_recipe_get_flag(recipe, "fix");
  g_autoptr(FtProject) project = ft_project_ref(ft_document_get_project(self));
  g_autoptr(FtRecipe) plain = ft_recipe_ref(recipe);

  ft_recipe_set(&plain, "fix", NULL);
  ft_project_set_recipe(&project, plain);
  ft_document_edit_project(self, name, project, continues);
  if (asks_for_fix && self->evaluation != NULL)
    ft_document_start_fix(self, TRUE);
}

void
ft_document_edit(FtDocument *self, FtRecipe *recipe, gboolean continues)
{
  ft_document_edit_as(self, NULL, recipe, continues);
}

void
ft_document_restore(FtDocument *self, FtProject *project, GFile *home)
{
  ft_document_edit_project(self, _("Restore Edits"), project, FALSE);
  /* The bare clip is no earlier state of a project, and must not be undone to and saved over it. */
  if (home != NULL) {
    g_array_remove_range(self->history, 0, self->present);
    self->present = 0;
    self->step_is_open = FALSE;
    ft_document_mark_saved(self, home, project);
    self->saved_is_outdated = TRUE;
    g_signal_emit_by_name(self, "edited");
  }
  ft_document_edit_couple(self, _("Restore Edits"), ft_document_get_project(self)->recipe, TRUE);
}

void
ft_document_choose_cut(FtDocument *self, int cut)
{
  if (cut == ft_document_get_project(self)->current)
    return;
  ft_project_choose_cut(&ft_document_get_step(self, self->present)->project, cut);
  self->step_is_open = FALSE;
  follow_recipe(self);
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
  return ft_result_get_unscaled_size(ft_document_get_evaluation(self)->result) *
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
  FtRun kept = ft_document_get_kept(self, ft_document_get_recipe(self));

  *first = kept.first;
  *last = kept.last;
}

void
ft_document_move_trim(FtDocument *self, gboolean is_end, double frame, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self));
  FtRun kept = ft_document_get_kept(self, recipe);

  frame = CLAMP(round(frame), 0, FT_LAST_FRAME);
  if (is_end)
    kept = frame < kept.first && !continues ? (FtRun){0, (int)frame}
                                            : (FtRun){kept.first, MAX((int)frame, kept.first)};
  else
    kept = frame > kept.last && !continues ? (FtRun){(int)frame, FT_LAST_FRAME}
                                           : (FtRun){MIN((int)frame, kept.last), kept.last};
  ft_document_keep(self, &recipe, kept);
  ft_document_edit_as(self, _("Trim"), recipe, continues);
}

gboolean
ft_document_fit_trim(FtDocument *self)
{
  g_autoptr(FtRecipe) fitted =
      ft_recipe_fit_trim(ft_document_get_recipe(self), self->evaluation->result->source);

  /* A cut is its trim, and the clip may yet come back whole. */
  if (ft_document_get_project(self)->current != FT_WHOLE_TAKE ||
      ft_recipe_equal(fitted, ft_document_get_recipe(self)))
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

const char *
ft_document_get_undo_name(FtDocument *self)
{
  return ft_document_can_undo(self) ? ft_document_get_step(self, self->present)->name : NULL;
}

const char *
ft_document_get_redo_name(FtDocument *self)
{
  return ft_document_can_redo(self) ? ft_document_get_step(self, self->present + 1)->name : NULL;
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

static gboolean
is_unsaved(FtDocument *self, FtRecipe *written, gboolean is_in_a_file)
{
  g_autoptr(FtRecipe) saved = without_trials(written);
  g_autoptr(FtRecipe) present = without_trials(ft_document_get_recipe(self));

  /* Looking through a file's takes is no work to lose. */
  if (!is_in_a_file)
    ft_recipe_copy_setting(&present, saved, "take");
  return !ft_recipe_equal(saved, present) ||
         (is_in_a_file && ft_recipe_files_differ(saved, present));
}

gboolean
ft_document_is_modified(FtDocument *self)
{
  if (ft_document_is_project(self))
    return self->saved_is_outdated ||
           !ft_project_equal(self->saved_project, ft_document_get_project(self));
  if (self->exported_recipe != NULL && !is_unsaved(self, self->exported_recipe, TRUE))
    return FALSE;
  return self->is_only_copy || self->saved_is_outdated ||
         is_unsaved(self, self->saved_project->recipe, self->saved_file != NULL);
}

gboolean
ft_document_saved_other_motion(FtDocument *self)
{
  const FtRecipe *saved = self->saved_project->recipe, *present = ft_document_get_recipe(self);
  FtRun a = ft_document_get_kept(self, saved), b = ft_document_get_kept(self, present);
  int shared = MIN(a.last, b.last) - MAX(a.first, b.first) + 1;

  return !self->saves_project && (g_strcmp0(ft_recipe_get_string(saved, "take"),
                                            ft_recipe_get_string(present, "take")) != 0 ||
                                  shared <= MAX(a.last - a.first, b.last - b.first) / 2);
}
