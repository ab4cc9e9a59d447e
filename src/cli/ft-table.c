#include "ft-table.h"

#include "ft-atomic-file.h"
#include "ft-csv.h"
#include "ft-number.h"
#include "ft-path-text.h"

#include <glib/gi18n.h>

struct FtTable {
  GString *text;
  guint n_counted, n_unsound;
  FtMeasures sums;
  guint counts[FT_N_MEASURES];
};

FtTable *
ft_table_new(void)
{
  FtTable *self = g_new0(FtTable, 1);

  self->text = g_string_new("file,scale,frames,fps,verdict,problems");
  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++)
    g_string_append_printf(self->text, ",%s", ft_measure_names[measure].key);
  g_string_append(self->text, ",worst_float_mm,worst_sink_mm,slide_mm_per_s\n");
  return self;
}

void
ft_table_free(FtTable *self)
{
  g_string_free(self->text, TRUE);
  g_free(self);
}

static void
add_number(FtTable *self, double value)
{
  char digits[FT_NUMBER_SIZE];

  g_string_append_c(self->text, ',');
  if (!isnan(value))
    g_string_append_len(self->text, digits, ft_number_format(digits, value) - digits);
}

static void
add_code(FtTable *self, const FtProblem *problem)
{
  if (!problem->is_advice)
    g_string_append_printf(self->text, "%s%s",
                           self->text->str[self->text->len - 1] != ',' ? " " : "", problem->code);
}

static void
add_problems(FtTable *self, const FtReport *report)
{
  g_string_append_c(self->text, ',');
  for (guint i = 0; i < report->verdict->problems->len; i++)
    add_code(self, &g_array_index(report->verdict->problems, FtProblem, i));
  for (guint i = 0; report->preflight != NULL && i < report->preflight->findings->len; i++)
    add_code(self, &g_array_index(report->preflight->findings, FtFinding, i).problem);
}

/* A sample that diverged has its NaNs held still, and would flatter the rest. */
static void
count(FtTable *self, const FtReport *report)
{
  if (report->verdict->analysis->n_frames == 0 || report->verdict->held->len > 0) {
    self->n_unsound++;
    return;
  }
  self->n_counted++;
  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++) {
    if (!isnan(report->measures.at[measure])) {
      self->sums.at[measure] += report->measures.at[measure];
      self->counts[measure]++;
    }
  }
}

void
ft_table_add(FtTable *self, const char *name, const FtReport *report)
{
  const FtVerdict *verdict = report->verdict;
  g_autofree char *cell = ft_csv_quote(name);

  g_string_append(self->text, cell);
  add_number(self, ft_recipe_get_number(verdict->result->recipe, "scale"));
  add_number(self, verdict->analysis->n_frames);
  add_number(self, ft_round_length(ft_clip_get_rate(verdict->result->clip)));
  g_string_append_printf(self->text, ",%s", ft_floor_kind_get_name(verdict->kind));
  add_problems(self, report);
  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++)
    add_number(self, report->measures.at[measure]);
  add_number(self, ft_cli_to_mm(verdict->worst_float));
  add_number(self, ft_cli_to_mm(verdict->worst_sink));
  add_number(self, ft_cli_to_mm(verdict->slide_speed));
  g_string_append_c(self->text, '\n');
  count(self, report);
}

static gboolean
save(const FtTable *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtAtomicFile) draft = ft_atomic_file_open(file, cancellable, error);

  return draft != NULL &&
         g_output_stream_write_all(ft_atomic_file_get_stream(draft), self->text->str,
                                   self->text->len, NULL, cancellable, error) &&
         ft_atomic_file_commit(draft, cancellable, error);
}

gboolean
ft_table_save(const FtTable *self, const char *path, GError **error)
{
  g_autofree char *name = ft_path_to_text(path);

  if (g_str_equal(path, "-")) {
    ft_cli_put(self->text->str);
    return TRUE;
  }

  gboolean is_saved = save(self, path, ft_cli_defer_signals(), error);

  ft_cli_resume_signals();
  ft_file_error_reword(error, name);
  return is_saved;
}

char *
ft_table_print_means(const FtTable *self)
{
  GString *text = g_string_new(NULL);

  if (self->n_counted > 0)
    g_string_printf(text, ngettext("Mean of %u clip:\n", "Means of %u clips:\n", self->n_counted),
                    self->n_counted);
  for (FtMeasure measure = 0; self->n_counted > 0 && measure < FT_N_MEASURES; measure++) {
    g_autofree char *mean = ft_measure_print(
        measure, self->counts[measure] > 0 ? self->sums.at[measure] / self->counts[measure] : NAN);

    g_string_append_printf(text, "  %-15s%s\n", ft_measure_names[measure].key, mean);
  }
  if (self->n_unsound > 0)
    g_string_append_printf(text,
                           ngettext("%u clip with NaNs or no motion is left out of the means.\n",
                                    "%u clips with NaNs or no motion are left out of the means.\n",
                                    self->n_unsound),
                           self->n_unsound);
  return g_string_free(text, FALSE);
}
