#include "ft-screening.h"

#include "ft-output.h"
#include "ft-preflight.h"

FtResult *
ft_screening_evaluate(const FtJob *job, const FtResult *stored, const FtPreset *preset,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_preset_lay_over(preset, 0, job->input->recipe);
  g_autoptr(FtWarnings) repeats = ft_warnings_new();

  return ft_output_write(&(FtOutput){.source_name = job->input->name}, stored->source, recipe,
                         repeats, cancellable, error);
}

static void
append_problem(GString *text, const FtProblem *problem)
{
  if (!problem->is_advice)
    g_string_append_printf(text, "%s%s (%s)", text->len > 0 ? ", " : "", problem->code,
                           problem->message);
}

char *
ft_screening_list_problems(FtResult *result, GCancellable *cancellable)
{
  g_autoptr(FtVerdict) verdict = ft_verdict_new(result, -1, cancellable);
  g_autoptr(FtPreflight) upload =
      ft_preflight_applies(result) ? ft_preflight_new(result, cancellable) : NULL;
  GString *text = g_string_new(NULL);

  for (guint i = 0; verdict != NULL && i < verdict->problems->len; i++)
    append_problem(text, &g_array_index(verdict->problems, FtProblem, i));
  for (guint i = 0; upload != NULL && i < upload->findings->len; i++)
    append_problem(text, &g_array_index(upload->findings, FtFinding, i).problem);
  return g_string_free(text, text->len == 0);
}
