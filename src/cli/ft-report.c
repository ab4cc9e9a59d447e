#include "ft-report.h"

#include "ft-cure.h"
#include "ft-fix.h"
#include "ft-path-text.h"
#include "ft-report-upload.h"

#include <glib/gi18n.h>

double
ft_cli_to_mm(double metres)
{
  return round(metres * 1e5) / 100 + 0.0;
}

static void
add_mm(JsonBuilder *json, const char *key, double metres)
{
  json_builder_add_double_value(json_builder_set_member_name(json, key), ft_cli_to_mm(metres));
}

static void
add_run(JsonBuilder *json, FtRun run)
{
  json_builder_begin_array(json);
  json_builder_add_int_value(json, run.first);
  json_builder_add_int_value(json, run.last);
  json_builder_end_array(json);
}

static void
add_contacts(JsonBuilder *json, const FtContacts *contacts)
{
  json_builder_begin_object(json_builder_set_member_name(json, "contacts"));
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    json_builder_begin_array(
        json_builder_set_member_name(json, side == FT_LEFT ? "left" : "right"));
    for (FtRun run = FT_RUN_START; ft_contacts_next(contacts, side, &run);)
      add_run(json, run);
    json_builder_end_array(json);
  }
  json_builder_end_object(json);
}

static void
add_ground(JsonBuilder *json, const FtVerdict *verdict)
{
  const FtGround *ground = verdict->is_tilted ? verdict->analysis->tilt : verdict->analysis->ground;
  double degrees = round(100 * ft_ground_get_degrees(ground)) / 100;

  json_builder_begin_object(json_builder_set_member_name(json, "ground"));
  json_builder_add_string_value(json_builder_set_member_name(json, "kind"),
                                ground->n_treads > 0 ? "stepped"
                                : verdict->is_tilted ? "tilted"
                                : degrees > 0        ? "ramp"
                                                     : "level");
  json_builder_add_double_value(json_builder_set_member_name(json, "degrees"), degrees);
  if (ft_analysis_climbs(verdict->analysis)) {
    json_builder_begin_array(json_builder_set_member_name(json, "heights_mm"));
    for (int k = 0; k < verdict->analysis->n_frames; k++)
      json_builder_add_double_value(json, ft_cli_to_mm(verdict->analysis->base[k]));
    json_builder_end_array(json);
  }
  json_builder_end_object(json);
}

static void
add_measures(JsonBuilder *json, const FtMeasures *measures)
{
  json_builder_begin_object(json_builder_set_member_name(json, "measures"));
  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++) {
    json_builder_set_member_name(json, ft_measure_names[measure].key);
    if (isnan(measures->at[measure]))
      json_builder_add_null_value(json);
    else
      json_builder_add_double_value(json, measures->at[measure]);
  }
  json_builder_end_object(json);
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
  if (problem->first >= 0)
    add_run(json_builder_set_member_name(json, "frames"), (FtRun){problem->first, problem->last});
  if (problem->stretches != NULL) {
    json_builder_begin_array(json_builder_set_member_name(json, "stretches"));
    for (guint i = 0; i < problem->stretches->len; i++)
      add_run(json, g_array_index(problem->stretches, FtRun, i));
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
}

static void
add_report(JsonBuilder *json, const char *name, const FtReport *report, const FtWarnings *warnings)
{
  const FtVerdict *verdict = report->verdict;
  const FtPreflight *preflight = report->preflight;
  const FtAnalysis *analysis = verdict->analysis;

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
  json_builder_add_boolean_value(json_builder_set_member_name(json, "strict"), verdict->is_strict);
  add_mm(json, "float_mm", verdict->worst_float);
  add_mm(json, "sink_mm", verdict->worst_sink);
  add_mm(json, "steady_mm", verdict->steadiness.offset);
  add_mm(json, "uneven_mm", verdict->steadiness.uneven);
  add_mm(json, "excursion_mm", verdict->steadiness.excursion);
  add_mm(json, "slide_mm_per_s", verdict->slide_speed);
  json_builder_add_double_value(json_builder_set_member_name(json, "jitter_degrees"),
                                round(100 * verdict->jitter) / 100);
  ft_cli_add_removed_speed(json, verdict->result);
  if (verdict->has_seat) {
    add_mm(json, "seat_mm", ft_verdict_get_seat_gap(verdict));
    add_mm(json, "feet_mm", ft_seating_get_lower_sole(&verdict->seating));
  }
  add_measures(json, &report->measures);
  add_ground(json, verdict);
  add_contacts(json, analysis->contacts);
  if (ft_verdict_has_fault(verdict))
    add_fault(json, verdict);
  if (verdict->made_for > 0)
    json_builder_add_double_value(json_builder_set_member_name(json, "made_for"),
                                  verdict->made_for);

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
    json_builder_add_double_value(json, ft_cli_to_mm(analysis->base[k] + analysis->clearance[k]));
  json_builder_end_array(json);
}

static char *
name_partner(const FtReport *report)
{
  return ft_path_to_text(ft_recipe_get_string(report->verdict->result->recipe, "partner"));
}

static void
print_json(const char *name, const FtReport *report, const FtWarnings *warnings)
{
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());

  add_report(json, name, report, warnings);
  if (report->avpos != NULL)
    ft_cli_add_sit_position(json, report->sit_change, report->avpos);
  if (report->partner != NULL) {
    g_autofree char *partners = name_partner(report);

    json_builder_begin_object(json_builder_set_member_name(json, "partner"));
    add_report(json, partners, report->partner, report->partner->verdict->result->warnings);
    json_builder_end_object(json);
  }
  ft_cli_print_json(json_builder_end_object(json));
}

static void
print_problems(const FtVerdict *verdict)
{
  for (guint i = 0; i < verdict->problems->len; i++) {
    const FtProblem *problem = &g_array_index(verdict->problems, FtProblem, i);

    if (strstr(verdict->explanation, problem->message) != NULL && !problem->is_advice)
      continue;
    if (problem->is_advice)
      g_print(_("  %s (advice): %s\n"), problem->code, problem->message);
    else if (problem->first < 0)
      g_print("  %s: %s\n", problem->code, problem->message);
    else if (problem->first == problem->last)
      g_print(_("  %s, frame %d: %s\n"), problem->code, problem->first, problem->message);
    else if (problem->stretches->len == 1)
      g_print(_("  %s, frames %d to %d: %s\n"), problem->code, problem->first, problem->last,
              problem->message);
    else
      g_print(_("  %s, %u times in frames %d to %d: %s\n"), problem->code, problem->stretches->len,
              problem->first, problem->last, problem->message);
  }
}

/* The first option by which `recipe` differs from the verdict's. */
static char *
print_change(const FtVerdict *verdict, const FtRecipe *recipe)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    GVariant *was = ft_recipe_get(verdict->result->recipe, setting->name);
    GVariant *now = ft_recipe_get(recipe, setting->name);

    if (was == now || (was != NULL && now != NULL && g_variant_equal(was, now)))
      continue;
    if (setting->type == FT_SETTING_FLAG)
      return g_strconcat("--", setting->name, NULL);

    g_autofree char *value = now != NULL ? ft_setting_print(setting, now) : g_strdup("auto");

    return g_strdup_printf("--%s %s", setting->name, value);
  }
  return NULL;
}

static char *
print_offer(FtAlternative offer)
{
  gboolean is_flag = ft_setting_find(offer.setting)->type == FT_SETTING_FLAG;

  return g_strconcat("--", offer.setting, is_flag ? NULL : " ", offer.text, NULL);
}

static void
print_remedies(const FtVerdict *verdict)
{
  g_autoptr(FtCure) cure = ft_cure_find(verdict);
  g_autofree char *option = cure != NULL ? print_change(verdict, cure->recipe) : NULL;
  FtAlternative offer = ft_fix_get_offer(verdict);
  g_autofree char *other = offer.setting != NULL ? print_offer(offer) : NULL;
  gboolean may_have_no_floor = !verdict->has_seat && (verdict->cause == FT_CAUSE_MADE_FOR ||
                                                      verdict->cause >= FT_CAUSE_PINNED_HIPS);

  if (option != NULL)
    g_print(may_have_no_floor ? _("  Try --fix, which begins with %s; or --seat MM if it sits on "
                                  "furniture, or --no-floor if it flies.\n")
                              : _("  Try --fix, which begins with %s.\n"),
            option);
  else if (other != NULL)
    g_print(_("  If you want that changed, try %s.\n"), other);
}

static void
print_text(const char *name, const FtReport *report)
{
  const FtVerdict *verdict = report->verdict;

  g_print("%s: %s\n", name, verdict->headline);
  if (verdict->cause != FT_CAUSE_NONE || verdict->has_seat || verdict->slides)
    g_print("  %s\n", verdict->explanation);
  print_problems(verdict);
  print_remedies(verdict);
  ft_cli_print_removed_speed(verdict->result);
  if (report->preflight != NULL)
    ft_cli_print_upload(report->preflight);
  if (report->partner != NULL) {
    g_autofree char *file = name_partner(report);
    g_autofree char *partners = g_strdup_printf(_("%s, as its partner"), file);

    print_text(partners, report->partner);
  }
  if (report->avpos != NULL)
    ft_cli_print_sit_position(report->sit_change, report->avpos);
}

gboolean
ft_report_has_problem(const FtReport *self)
{
  return ft_verdict_has_problem(self->verdict) ||
         (self->preflight != NULL && ft_preflight_has_problem(self->preflight)) ||
         (self->partner != NULL && ft_report_has_problem(self->partner));
}

void
ft_cli_print_report(const char *name, const FtReport *report, const FtWarnings *warnings,
                    gboolean as_json)
{
  if (as_json)
    print_json(name, report, warnings);
  else
    print_text(name, report);
}
