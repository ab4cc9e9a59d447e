#include "ft-review.h"

#include "ft-couple.h"
#include "ft-output.h"
#include "ft-recipe-files.h"
#include "ft-verdict.h"

#include <glib/gi18n.h>

#define SAME_METRES 0.005

static gboolean
play_alike(const FtDestination *a, const FtDestination *b)
{
  return a->body == b->body && a->is_verbatim == b->is_verbatim &&
         a->format->body == b->format->body;
}

static gboolean
stand_alike(const FtVerdict *a, const FtVerdict *b)
{
  if (!ft_verdict_has_fault(a) && !ft_verdict_has_fault(b))
    return a->cause == b->cause;
  return a->kind == b->kind && fabs(a->worst_float - b->worst_float) < SAME_METRES &&
         fabs(a->worst_sink - b->worst_sink) < SAME_METRES;
}

void
ft_review_compare(FtResult *exported, FtRecipe *shown, FtWarnings *warnings,
                  GCancellable *cancellable)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(exported->recipe);
  g_autoptr(FtWarnings) known = ft_warnings_new();

  ft_recipe_set_format(&recipe, ft_recipe_get_format(shown));

  FtDestination destination = ft_destination_resolve(recipe, exported->source, known);

  if (play_alike(&destination, &exported->destination))
    return;

  g_autoptr(FtVerdict) written = ft_verdict_new(exported, -1, cancellable);
  g_autoptr(FtResult) picture = written != NULL && written->cause != FT_CAUSE_NONE
                                    ? ft_result_new(exported->source, recipe, cancellable, NULL)
                                    : NULL;
  g_autoptr(FtVerdict) seen = picture != NULL ? ft_verdict_new(picture, -1, cancellable) : NULL;

  if (seen == NULL || stand_alike(seen, written))
    return;
  ft_warn(warnings, FT_STANDS_OTHERWISE,
          exported->destination.is_verbatim
              /* Translators: a file's ending, then a verdict such as “Floats 194 mm”. */
              ? _("until a pose is edited, a %s keeps the source’s own coordinates, and so it does "
                  "not stand as shown. %s.")
              /* Translators: a file's ending, then a verdict such as “Floats 194 mm”. */
              : _("a %s is played differently, and does not stand as shown. %s."),
          exported->destination.format->ending, written->headline);
}

static void
review_partner(const FtResult *lead, FtWarnings *warnings, GCancellable *cancellable)
{
  g_autoptr(FtWarnings) told_on_export = ft_warnings_new();
  g_autoptr(FtWarnings) found = ft_warnings_new();
  g_autoptr(FtResult) partner =
      ft_couple_new_partner(lead, FALSE, told_on_export, cancellable, NULL);

  if (partner != NULL)
    ft_output_judge(partner, found, cancellable);
  ft_warnings_extend(warnings, found, _("partner"));
}

FtWarnings *
ft_review_export(FtClip *source, FtRecipe *shown, const FtFormat *format, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(shown);

  ft_recipe_set_format(&recipe, format);
  if (!ft_recipe_load_files(&recipe, cancellable, error))
    return NULL;

  g_autoptr(FtResult) result = ft_result_new(source, recipe, cancellable, error);

  if (result == NULL)
    return NULL;

  FtWarnings *warnings = ft_warnings_new();

  ft_review_compare(result, shown, warnings, cancellable);
  ft_output_judge(result, warnings, cancellable);
  if (ft_recipe_get(recipe, "partner") != NULL)
    review_partner(result, warnings, cancellable);
  return warnings;
}
