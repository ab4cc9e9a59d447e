#include "ft-export-all.h"

#include "ft-batch.h"
#include "ft-combine.h"
#include "ft-cuts.h"
#include "ft-error.h"
#include "ft-record.h"
#include "ft-source.h"

#include <glib/gi18n.h>

/* The window's messages need no more than each cut's own name. */
static GPtrArray *
list_cuts(const FtProject *project, GFile *source, FtClip *clip)
{
  g_autofree char *name = ft_file_get_display_name(source);
  g_autoptr(FtInput) root = ft_input_new(source, name);
  GPtrArray *inputs = ft_cuts_list(root, project, source, clip);

  for (guint i = 0; i < inputs->len; i++) {
    FtInput *input = inputs->pdata[i];

    if (input->cut != NULL) {
      g_free(input->name);
      input->name = g_strdup(input->cut);
    }
  }
  return inputs;
}

static void
keep_record(const FtJob *job, const FtResult *result)
{
  ft_record_keep(result, job->warnings, job->output, job->input->source);
}

static FtBatch *
new_batch(const FtProject *project, GFile *source, FtClip *clip, GFile *folder)
{
  g_autoptr(GPtrArray) inputs = list_cuts(project, source, clip);
  g_autoptr(FtPreset) none = ft_preset_new();

  return ft_batch_new(
      inputs, &(FtBatchOptions){none, folder, "", FT_REPLACE_OLD_FILES, .written = keep_record});
}

GStrv
ft_export_all_list_replaced(const FtProject *project, GFile *source, FtClip *clip, GFile *folder)
{
  g_autoptr(FtBatch) batch = new_batch(project, source, clip, folder);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++) {
    const FtJob *job = ft_batch_get_job(batch, i);

    if (job->output != NULL && !g_file_equal(job->output, source) &&
        g_file_query_exists(job->output, NULL))
      g_strv_builder_add(names, job->output_name);
  }
  return g_strv_builder_end(names);
}

static void
write_each(FtBatch *batch, FtWarnings *warnings, GError **error)
{
  g_autoptr(GString) failures = g_string_new(NULL);
  int n_written = 0;

  ft_batch_run(batch, NULL);
  for (guint i = 0; i < ft_batch_get_n_jobs(batch); i++) {
    const FtJob *job = ft_batch_get_job(batch, i);

    ft_warnings_extend(warnings, job->warnings, NULL);
    n_written += job->error == NULL;
    if (job->error != NULL)
      g_string_append_printf(failures, "%s%s", failures->len > 0 ? "\n" : "", job->error->message);
  }
  if (failures->len > 0 && n_written > 0)
    g_string_append_printf(
        g_string_append_c(failures, '\n'),
        ngettext("%d other cut was written.", "%d other cuts were written.", n_written), n_written);
  if (failures->len > 0)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE, failures->str);
}

void
ft_export_all(const FtProject *project, GFile *source, FtClip *clip, GFile *target,
              const FtFormat *combined, FtWarnings *warnings, GError **error)
{
  if (combined == NULL) {
    g_autoptr(FtBatch) batch = new_batch(project, source, clip, target);

    write_each(batch, warnings, error);
    return;
  }

  g_autoptr(GPtrArray) inputs = list_cuts(project, source, clip);
  g_autoptr(FtPreset) none = ft_preset_new();
  g_autoptr(FtClaims) claims = ft_claims_new();
  g_autofree char *name = ft_file_get_display_name(target);

  if (ft_claims_check_joint_output(claims, inputs, target, name, FT_REPLACE_OLD_FILES, error))
    ft_combine(inputs, none, combined, &(FtOutput){target, .name = name}, warnings, NULL, error);
}
