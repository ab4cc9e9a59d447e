#include "ft-report.h"

#include "ft-fix.h"
#include "ft-report-upload.h"

#include <glib/gi18n.h>

/* A long clip can have hundreds; the JSON has them all. */
#define MAX_LINES_OF_A_KIND 5

/* To a hundredth of a millimetre, and never −0. */
static double
to_mm(double metres)
{
  return round(metres * 1e5) / 100 + 0.0;
}

static void
add_mm(JsonBuilder *json, const char *key, double metres)
{
  json_builder_add_double_value(json_builder_set_member_name(json, key), to_mm(metres));
}

static void
add_problem(JsonBuilder *json, const FtProblem *problem, const char *option)
{
  json_builder_begin_object(json);
  json_builder_add_string_value(json_builder_set_member_name(json, "code"), problem->code);
  json_builder_add_string_value(json_builder_set_member_name(json, "message"), problem->message);
  json_builder_add_boolean_value(json_builder_set_member_name(json, "advice"), problem->is_advice);
  if (option != NULL)
    json_builder_add_string_value(json_builder_set_member_name(json, "fix"), option);
  if (problem->first >= 0) {
    json_builder_begin_array(json_builder_set_member_name(json, "frames"));
    json_builder_add_int_value(json, problem->first);
    json_builder_add_int_value(json, problem->last);
    json_builder_end_array(json);
  }
  json_builder_end_object(json);
}

static void
add_fault(JsonBuilder *json, const FtVerdict *verdict)
{
  json_builder_add_int_value(json_builder_set_member_name(json, "worst_frame"),
                             verdict->worst_frame);
  json_builder_add_boolean_value(json_builder_set_member_name(json, "slight"), verdict->is_slight);
  add_mm(json, "from_size_mm", verdict->from_size);
  add_mm(json, "from_offset_mm", verdict->from_offset);
  add_mm(json, "from_source_mm", verdict->from_source);
  if (verdict->made_for > 0)
    json_builder_add_double_value(json_builder_set_member_name(json, "made_for"),
                                  verdict->made_for);
}

static void
print_json(const char *name, const FtVerdict *verdict, const FtPreflight *preflight,
           const FtWarnings *warnings)
{
  const FtAnalysis *analysis = verdict->analysis;
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());

  json_builder_add_string_value(json_builder_set_member_name(json, "file"), name);
  json_builder_add_string_value(json_builder_set_member_name(json, "verdict"),
                                ft_floor_kind_get_name(verdict->kind));
  json_builder_add_string_value(json_builder_set_member_name(json, "body"),
                                verdict->result->avatar.body->name);
  json_builder_add_string_value(json_builder_set_member_name(json, "format"),
                                verdict->result->destination.format->name);
  json_builder_add_double_value(json_builder_set_member_name(json, "avatar"),
                                verdict->result->avatar.size);
  add_mm(json, "height_mm", ft_stage_get_height(analysis->stage));
  json_builder_add_double_value(json_builder_set_member_name(json, "scale"),
                                ft_recipe_get_number(verdict->result->recipe, "scale"));
  json_builder_add_string_value(json_builder_set_member_name(json, "explanation"),
                                verdict->explanation);
  json_builder_add_int_value(json_builder_set_member_name(json, "motion_frames"),
                             analysis->n_frames);
  ft_cli_add_reading(json, verdict->result->source, warnings);
  add_mm(json, "tolerance_mm", verdict->tolerance);
  add_mm(json, "float_mm", verdict->worst_float);
  add_mm(json, "sink_mm", verdict->worst_sink);
  add_mm(json, "slide_mm_per_s", verdict->slide_speed);
  if (ft_verdict_has_fault(verdict))
    add_fault(json, verdict);

  json_builder_begin_array(json_builder_set_member_name(json, "problems"));
  for (guint i = 0; i < verdict->problems->len; i++)
    add_problem(json, &g_array_index(verdict->problems, FtProblem, i), NULL);
  for (guint i = 0; preflight != NULL && i < preflight->findings->len; i++) {
    const FtFinding *finding = &g_array_index(preflight->findings, FtFinding, i);
    g_autofree char *option = ft_cli_print_remedy(&finding->remedy);

    add_problem(json, &finding->problem, option);
  }
  json_builder_end_array(json);
  if (preflight != NULL)
    ft_cli_add_upload(json, preflight);

  json_builder_begin_array(json_builder_set_member_name(json, "clearance_mm"));
  for (int k = 0; k < analysis->n_frames; k++)
    json_builder_add_double_value(json, to_mm(analysis->clearance[k]));
  ft_cli_print_json(json_builder_end_object(json_builder_end_array(json)));
}

static void
print_problems(const GArray *problems)
{
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  int n_left_out = 0;

  for (guint i = 0; i < problems->len; i++) {
    const FtProblem *problem = &g_array_index(problems, FtProblem, i);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, problem->code)) + 1;

    g_hash_table_insert(counts, (gpointer)problem->code, GINT_TO_POINTER(count));
    if (count > MAX_LINES_OF_A_KIND)
      n_left_out++;
    else if (problem->first < 0)
      g_print("  %s: %s\n", problem->code, problem->message);
    else
      g_print(_("  %s, frames %d to %d: %s\n"), problem->code, problem->first, problem->last,
              problem->message);
  }
  if (n_left_out > 0)
    g_print(ngettext("  and %d more, which --json lists\n", "  and %d more, which --json lists\n",
                     n_left_out),
            n_left_out);
}

static void
print_remedies(const FtVerdict *verdict)
{
  const FtResult *result = verdict->result;
  double scale = ft_recipe_get_number(result->recipe, "scale") * result->avatar.size /
                 ft_clip_get_info(result->clip)->made_for;

  if (verdict->made_for > 0)
    g_print(_("  Try --made-for %.2f, or --no-floor if it sits on furniture.\n"),
            verdict->made_for);
  else if (verdict->from_size > verdict->tolerance)
    g_print(_("  Try --scale %.4g.\n"), scale);
  else if (ft_fix_exists(verdict) && verdict->from_offset == 0)
    g_print(_("  Try --ground, or --no-floor if it sits on furniture or flies.\n"));
  else if (verdict->slides && !ft_recipe_get_flag(result->recipe, "lock-feet"))
    g_print(_("  Try --lock-feet.\n"));
}

FtExit
ft_cli_print_report(const char *name, const FtVerdict *verdict, const FtPreflight *preflight,
                    const FtWarnings *warnings, gboolean as_json)
{
  if (as_json) {
    print_json(name, verdict, preflight, warnings);
  } else {
    g_print("%s: %s\n", name, verdict->headline);
    if (ft_verdict_has_fault(verdict))
      g_print("  %s\n", verdict->explanation);
    print_problems(verdict->problems);
    print_remedies(verdict);
    if (preflight != NULL)
      ft_cli_print_upload(preflight);
  }

  if (verdict->problems->len > 0 || (preflight != NULL && ft_preflight_has_problem(preflight)))
    return FT_EXIT_PROBLEM;
  return FT_EXIT_DONE;
}
