#include "ft-cli-batch.h"
#include "ft-couple.h"
#include "ft-name-pattern.h"
#include "ft-names.h"
#include "ft-npy.h"
#include "ft-path-text.h"
#include "ft-readers.h"
#include "ft-report.h"
#include "ft-table.h"

#include <glib/gi18n.h>

typedef struct {
  double tolerance_mm;
  gboolean as_json;
  gboolean as_uploaded;
  gboolean names_scale;
  guint n_with_problems;
  char *csv; /* Where `table` goes. Both are NULL without --csv. */
  FtTable *table;
  gboolean force;
} Check;

static void
clear_check(Check *self)
{
  g_free(self->csv);
  g_clear_pointer(&self->table, ft_table_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, clear_check)

static void
free_report(gpointer data)
{
  FtReport *report = data;

  g_clear_pointer(&report->verdict, ft_verdict_unref);
  g_clear_pointer(&report->preflight, ft_preflight_unref);
  g_clear_pointer(&report->partner, free_report);
  g_strfreev(report->avpos);
  g_free(report);
}

static gboolean
parse_tolerance(const char *text, double *tolerance_mm, GError **error)
{
  static const FtSetting setting = {"tolerance", FT_SETTING_NUMBER, .maximum = 1e6};
  g_autoptr(GVariant) value = NULL;

  if (text != NULL && !ft_setting_parse(&setting, text, &value, error)) {
    g_prefix_error(error, "--tolerance: ");
    return FALSE;
  }
  *tolerance_mm = value != NULL ? g_variant_get_double(value) : -1;
  return TRUE;
}

static FtReport *
new_report(const Check *self, FtResult *result, GCancellable *cancellable)
{
  FtReport *report = g_new0(FtReport, 1);

  if (self->as_uploaded || ft_preflight_applies(result))
    report->preflight = ft_preflight_new(result, cancellable);
  /* A refused upload plays nothing, so the result is judged beside the reason. */
  if (self->as_uploaded && report->preflight != NULL && report->preflight->uploaded != NULL)
    result = report->preflight->uploaded;
  report->verdict = ft_verdict_new(result, self->tolerance_mm, cancellable);
  if (report->verdict != NULL && (self->as_json || self->table != NULL))
    report->measures = ft_measures_take(report->verdict, cancellable);
  return report;
}

static gpointer
judge(FtJob *job, FtResult *result, gpointer data, GCancellable *cancellable)
{
  FtReport *report = new_report(data, result, cancellable);
  g_autoptr(FtResult) partner =
      ft_recipe_get(result->recipe, "partner") != NULL
          ? ft_couple_new_partner(result, ft_recipe_get_flag(job->recipe, "fix"), job->warnings,
                                  cancellable, &job->error)
          : NULL;
  g_autofree char *pose = ft_name_after_file(job->input->name);

  g_prefix_error(&job->error, "%s: ", job->input->name);
  if (ft_npy_is_source_of(result->source) && ft_asset_of(result->source)->takes->len > 1 &&
      ft_recipe_get(result->recipe, "take") == NULL)
    ft_warn(job->warnings, "takes-left-out",
            _("%s: only the first of its takes was judged; --csv judges them all"),
            job->input->name);
  if (partner != NULL)
    report->partner = new_report(data, partner, cancellable);
  if (ft_result_has_sit_position(result)) {
    report->sit_change = ft_result_get_sit_change(result);
    report->avpos = ft_couple_list_avpos(result, partner, pose);
  }
  return report;
}

static void
print_verdict(FtJob *job, gpointer data)
{
  Check *self = data;
  FtReport *report = g_steal_pointer(&job->report);
  g_autofree char *scale = ft_name_print_scale(ft_recipe_get_number(job->recipe, "scale"));
  g_autofree char *name = self->names_scale
                              ? g_strdup_printf(_("%s at scale %s"), job->input->name, scale)
                              : g_strdup(job->input->name);

  self->n_with_problems += ft_report_has_problem(report);
  if (self->table != NULL)
    ft_table_add(self->table, job->input->name, report);
  if (self->table == NULL || self->as_json)
    ft_cli_print_report(name, report, job->warnings, self->as_json);
  free_report(report);
}

static FtExit
finish_table(const Check *self)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *means = ft_table_print_means(self->table);
  gboolean is_saved = ft_table_save(self->table, self->csv, &error);

  if (self->as_json || g_str_equal(self->csv, "-"))
    g_printerr("%s", means);
  else
    g_print("%s", means);
  return is_saved ? FT_EXIT_DONE : ft_cli_fail(error);
}

/* Asked before the work, which may be long. */
static FtExit
start_table(Check *self, char **paths, const FtPreset *preset)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *name = ft_path_to_text(self->csv);
  g_autoptr(GPtrArray) inputs = ft_cli_find_inputs(paths, preset, NULL);

  if (self->as_json && g_str_equal(self->csv, "-"))
    return ft_cli_fail_usage(_("with --json, --csv needs a file"));
  if (ft_format_for_input(self->csv) != NULL || g_file_test(self->csv, G_FILE_TEST_IS_DIR))
    return ft_cli_fail_usage(_("--csv is followed by the table to write, and “%s” is an input"),
                             name);
  if (!g_str_equal(self->csv, "-") &&
      !ft_cli_may_write_for(self->csv, inputs, preset, self->force, &error))
    return ft_cli_fail(error);
  self->table = ft_table_new();
  return FT_EXIT_DONE;
}

static FtExit
check_all(Check *self, char **paths, FtPreset *preset, int n_workers)
{
  FtBatchOptions options = {preset,
                            .n_workers = n_workers,
                            .inspect = judge,
                            .free_report = free_report,
                            .finished = print_verdict,
                            .data = self};

  self->names_scale = preset->scales->len > 1 && !self->as_json;
  preset->wants_one_take =
      self->table == NULL && paths[1] == NULL && !g_file_test(*paths, G_FILE_TEST_IS_DIR);

  FtCliTally tally = ft_cli_run_batch(paths, &options);

  if (self->table != NULL && finish_table(self) != FT_EXIT_DONE)
    tally.status = FT_EXIT_FILE;
  if (!tally.is_single)
    ft_cli_print_summary(
        &tally, g_strdup_printf(ngettext("Checked %u clip: %u with problems",
                                         "Checked %u clips: %u with problems", tally.n_done),
                                tally.n_done, self->n_with_problems));
  /* A file that was not judged outranks a problem in one that was. */
  return tally.status == FT_EXIT_DONE && self->n_with_problems > 0 ? FT_EXIT_PROBLEM : tally.status;
}

/* With no file after it, --csv is for standard output. GLib's optional values would not take "-".
 */
static GStrv
complete_csv(char **arguments)
{
  GStrv words = g_strdupv(arguments);

  for (char **word = words; *word != NULL && !g_str_equal(*word, "--"); word++) {
    if (g_str_equal(*word, "--csv") && (word[1] == NULL || g_str_has_prefix(word[1], "--"))) {
      g_free(*word);
      *word = g_strdup("--csv=-");
    }
  }
  return words;
}

FtExit
ft_command_check(char **arguments)
{
  g_auto(Check) check = {0};
  g_autofree char *tolerance = NULL;
  const GOptionEntry entries[] = {
      {"tolerance", 0, 0, G_OPTION_ARG_FILENAME, &tolerance,
       N_("How many millimetres off the floor still count as on it"), "MM"},
      {"as-uploaded", 0, 0, G_OPTION_ARG_NONE, &check.as_uploaded,
       N_("Judge what Second Life’s uploader would make of the result"), NULL},
      {"json", 0, 0, G_OPTION_ARG_NONE, &check.as_json, N_("Print one JSON object for each file"),
       NULL},
      {"csv", 0, 0, G_OPTION_ARG_FILENAME, &check.csv,
       N_("Write a row of figures for each clip, and print their means"), "FILE"},
      {"force", 0, 0, G_OPTION_ARG_NONE, &check.force, N_("Replace an existing file"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(FtPreset) preset = NULL;
  g_autoptr(GOptionContext) context = ft_cli_new_context(
      _("INPUT…"), _("Say whether clips float, sink or slide, and will upload to Second Life."),
      entries);
  g_auto(GStrv) words = complete_csv(arguments);
  g_auto(GStrv) paths = NULL;
  g_autoptr(GError) error = NULL;
  int n_workers = 0;

  ft_cli_add_jobs_option(context, &n_workers);
  ft_cli_add_preset_options(context, &preset);

  FtExit status = ft_cli_parse(context, words, &paths);

  if (status != FT_EXIT_DONE)
    return status;
  if (!parse_tolerance(tolerance, &check.tolerance_mm, &error))
    return ft_cli_fail(error);
  if (check.csv != NULL && (status = start_table(&check, paths, preset)) != FT_EXIT_DONE)
    return status;
  if (paths[0] == NULL)
    return ft_cli_fail_usage(_("no file is named"));
  return check_all(&check, paths, preset, n_workers);
}
