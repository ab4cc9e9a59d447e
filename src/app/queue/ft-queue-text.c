#include "ft-queue-text.h"

#include "ft-explain.h"
#include "ft-fix.h"
#include "ft-name-pattern.h"
#include "ft-source.h"

#include <glib/gi18n.h>
#include <string.h>

/* A row already shows the name that "NAME:LINE: cause" starts with. */
static char *
drop_name(const char *message, const char *name)
{
  if (!g_str_has_prefix(message, name) || message[strlen(name)] != ':')
    return g_strdup(message);

  const char *rest = message + strlen(name) + 1;

  return g_ascii_isdigit(*rest) ? g_strdup_printf(_("Line %s"), rest) : ft_make_sentence(rest + 1);
}

char *
ft_queue_describe_item(FtQueueItem *item)
{
  const GError *error = ft_queue_item_get_error(item);
  const FtJob *job = ft_queue_item_get_job(item);

  if (error != NULL)
    return drop_name(error->message, ft_queue_item_get_input(item)->name);
  if (ft_queue_item_get_state(item) == FT_JOB_DONE && job->output_name != NULL)
    return g_strdup_printf("→ %s", job->output_name);
  if (job != NULL && ft_recipe_get(job->recipe, "scale") != NULL)
    return g_strdup_printf(_("Scale %.4g"), ft_recipe_get_number(job->recipe, "scale"));
  return g_strdup("");
}

char *
ft_queue_hint_item(FtQueueItem *item)
{
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(item);

  if (verdict == NULL || verdict->made_for == 0)
    return NULL;

  g_autofree char *size = ft_name_print_scale(verdict->made_for);

  return g_strdup_printf(_("The source seems resized already, for size %s"), size);
}

/* A warning is about the input or the output. */
static char *
word_warning(const FtJob *job, guint index)
{
  const char *message = job->warnings->at[index].message;
  gboolean is_of_output = job->output_name != NULL && g_str_has_prefix(message, job->output_name);

  return drop_name(message, is_of_output ? job->output_name : job->input->name);
}

/* The last that is, or is not, the news of what Fix did. NULL if there is none. */
static char *
word_last_warning(FtQueueItem *item, gboolean is_news)
{
  const FtJob *job = ft_queue_item_get_job(item);

  if (ft_queue_item_get_state(item) != FT_JOB_DONE)
    return NULL;
  for (guint i = job->warnings->len; i-- > 0;) {
    if (g_str_equal(job->warnings->at[i].code, FT_FIXED) == is_news)
      return word_warning(job, i);
  }
  return NULL;
}

char *
ft_queue_tell_of_fix(FtQueueItem *item)
{
  return word_last_warning(item, TRUE);
}

char *
ft_queue_warn_of_item(FtQueueItem *item)
{
  g_autofree char *last = word_last_warning(item, FALSE);

  if (last == NULL)
    return NULL;
  /* The reader's repairs come first, and matter least. The tooltip has them all. */
  return g_strconcat(last, ft_queue_item_count_warnings(item) > 1 ? " …" : "", NULL);
}

static void
append_part(GString *text, const char *separator, char *part)
{
  g_string_append_printf(text, "%s%s", text->len > 0 ? separator : "", part);
  g_free(part);
}

char *
ft_queue_detail_item(FtQueueItem *item)
{
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(item);
  const FtJob *job = ft_queue_item_get_job(item);
  GString *text =
      g_string_new(verdict != NULL && verdict->has_problem ? verdict->explanation : NULL);

  for (guint i = 0; verdict != NULL && i < job->warnings->len; i++)
    append_part(text, "\n", word_warning(job, i));
  return g_string_free(text, text->len == 0);
}

char *
ft_queue_describe_status(const FtQueueStatus *status)
{
  guint n_ended = status->n_done + status->n_failed;
  guint n_left = status->n_items - n_ended;
  guint n_off = status->n_off_floor;
  guint n_flawed = status->n_flawed;
  guint n_unfit = status->n_unfit;
  guint n_skipped = status->n_existing;
  guint n_failed = status->n_failed - n_skipped;
  GString *text = g_string_new(NULL);

  if (status->is_converting)
    g_string_printf(text, _("Converting: %u of %u"), n_ended, status->n_items);
  else if (status->is_searching)
    g_string_assign(text, _("Looking for clips…"));
  else if (status->outcome != NULL)
    g_string_assign(text, status->outcome->headline);
  else if (status->n_done > 0)
    g_string_printf(text, ngettext("%u converted", "%u converted", status->n_done), status->n_done);
  if (n_left > 0 && status->outcome == NULL && !status->is_converting && !status->is_searching)
    append_part(text, " · ",
                g_strdup_printf(ngettext("%u to convert", "%u to convert", n_left), n_left));
  if (n_off > 0)
    append_part(text, " · ",
                g_strdup_printf(ngettext("%u floats or sinks", "%u float or sink", n_off), n_off));
  if (n_flawed > 0)
    append_part(
        text, " · ",
        /* Translators: clips with a glitch, jitter or a tilted floor. */
        g_strdup_printf(ngettext("%u badly recorded", "%u badly recorded", n_flawed), n_flawed));
  if (n_unfit > 0)
    append_part(
        text, " · ",
        g_strdup_printf(ngettext("%u not ready to upload", "%u not ready to upload", n_unfit),
                        n_unfit));
  if (n_skipped > 0)
    append_part(text, " · ",
                g_strdup_printf(ngettext("%u skipped", "%u skipped", n_skipped), n_skipped));
  if (n_failed > 0)
    append_part(text, " · ",
                g_strdup_printf(ngettext("%u failed", "%u failed", n_failed), n_failed));
  return g_string_free(text, FALSE);
}

char *
ft_queue_describe_drop(const FtQueueStatus *status, GListModel *files)
{
  guint n = g_list_model_get_n_items(files);
  g_autoptr(GFile) first = g_list_model_get_item(files, 0);
  g_autofree char *name = ft_file_get_display_name(first);

  if (n == 1)
    return g_strdup_printf(
        status->is_started ? _("Convert “%s” Now") : _("Add “%s” to the Conversion Queue"), name);
  return g_strdup_printf(status->is_started
                             ? ngettext("Convert %u Item Now", "Convert %u Items Now", n)
                             : ngettext("Add %u Item to the Conversion Queue",
                                        "Add %u Items to the Conversion Queue", n),
                         n);
}
