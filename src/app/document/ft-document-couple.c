#include "ft-document-private.h"
#include "ft-partner-recipe.h"
#include "ft-recipe-text.h"

gboolean
ft_document_is_on_partner(FtDocument *self)
{
  return self->is_on_partner;
}

static gboolean
has_partner(FtDocument *self)
{
  return self->evaluation != NULL && self->evaluation->partner != NULL &&
         ft_recipe_get(ft_document_get_project(self)->recipe, "partner") != NULL;
}

void
ft_document_choose_partner(FtDocument *self, gboolean is_partner)
{
  if (self->is_on_partner == (is_partner && has_partner(self)))
    return;
  self->is_on_partner = !self->is_on_partner;
  self->step_is_open = FALSE;
  ft_document_judge_again(self);
  g_signal_emit_by_name(self, "switched");
  g_signal_emit_by_name(self, "edited");
  g_signal_emit_by_name(self, "evaluated");
  g_signal_emit_by_name(self, "judged");
}

void
ft_document_keep_choice_valid(FtDocument *self)
{
  ft_document_choose_partner(self, self->is_on_partner);
}

FtEvaluation *
ft_document_get_lead(FtDocument *self)
{
  return self->evaluation;
}

FtEvaluation *
ft_document_get_evaluation(FtDocument *self)
{
  return self->is_on_partner ? self->evaluation->partner : self->evaluation;
}

FtEvaluation *
ft_document_get_companion(FtDocument *self)
{
  return self->is_on_partner ? self->evaluation : self->evaluation->partner;
}

FtVerdict *
ft_document_get_companion_verdict(FtDocument *self)
{
  return self->companion_verdict;
}

FtRecipe *
ft_document_get_recipe(FtDocument *self)
{
  FtRecipe *couple = ft_document_get_project(self)->recipe;

  if (!self->is_on_partner)
    return couple;
  if (self->partners.couple != couple) {
    ft_document_clear_couple(self);
    self->partners.couple = ft_recipe_ref(couple);
    self->partners.recipe = ft_recipe_get_for_partner(couple);
  }
  return self->partners.recipe;
}

void
ft_document_edit_as(FtDocument *self, const char *name, FtRecipe *recipe, gboolean continues)
{
  if (!self->is_on_partner) {
    ft_document_edit_couple(self, name, recipe, continues);
    return;
  }

  g_autoptr(FtRecipe) couple = ft_recipe_ref(ft_document_get_project(self)->recipe);
  g_autofree char *words = ft_recipe_describe_change(ft_document_get_recipe(self), recipe);

  ft_recipe_set_for_partner(&couple, recipe);
  ft_document_edit_couple(self, name != NULL ? name : words, couple, continues);
}

void
ft_document_clear_couple(FtDocument *self)
{
  g_clear_pointer(&self->partners.couple, ft_recipe_unref);
  g_clear_pointer(&self->partners.recipe, ft_recipe_unref);
}
