/* Judges a file before it is written, and asks if anything is wrong with it. */
#include "ft-explain.h"
#include "ft-review.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

typedef struct {
  FtClip *source;
  FtRecipe *recipe;
  const FtFormat *format;
} Job;

static void
job_free(gpointer data)
{
  Job *job = data;

  ft_clip_unref(job->source);
  ft_recipe_unref(job->recipe);
  g_free(job);
}

static gpointer
review(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;

  return ft_review_export(job->source, job->recipe, job->format, cancellable, error);
}

static void
answered_cb(FtWindow *self, const char *answer)
{
  const FtFormat *format = self->save.format;

  ft_window_end_question(self);
  if (g_str_equal(answer, "write")) {
    ft_window_go_on_saving(self);
    return;
  }
  self->is_leaving = FALSE;
  if (!g_str_equal(answer, "show"))
    return;
  ft_document_set_format(self->document, format);
  if (format->can_upload && !ft_warnings_have(self->save.accepted, FT_STANDS_OTHERWISE))
    adw_view_stack_set_visible_child_name(self->panel, "second-life");
}

/* What a file cannot hold or say is nowhere in the picture or the panel. */
static gboolean
can_be_shown(const FtWarnings *warnings)
{
  static const char *const unseen[] = {"settings-lost", "up-unclear", "reference-unclear", NULL};

  for (guint i = 0; i < warnings->len; i++) {
    if (!g_strv_contains(unseen, warnings->at[i].code))
      return TRUE;
  }
  return FALSE;
}

static void
ask(FtWindow *self, const FtWarnings *warnings)
{
  const FtFormat *format = self->save.format;
  gboolean is_export = self->save.is_export;
  const char *usual = can_be_shown(warnings) ? "show" : "write";
  g_autoptr(GString) body = g_string_new(NULL);
  /* Its writer refuses whatever the uploader would. */
  gboolean is_refused = format->body != NULL && (ft_warnings_have(warnings, "upload-refused") ||
                                                 ft_warnings_have(warnings, "too-long"));

  for (guint i = 0; i < warnings->len; i++) {
    g_autofree char *sentence = ft_make_sentence(warnings->at[i].message);

    g_string_append_printf(body, "%s%s", i > 0 ? "\n\n" : "", sentence);
  }

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), NULL, body->str));

  adw_message_dialog_format_heading(dialog,
                                    is_refused  ? _("Cannot Be Written as %s")
                                    : is_export ? _("Export as %s?")
                                                : _("Save as %s?"),
                                    format->ending);
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  if (can_be_shown(warnings))
    adw_message_dialog_add_response(dialog, "show", _("_Show Me"));
  if (!is_refused)
    adw_message_dialog_add_response(dialog, "write",
                                    is_export ? _("Export _Anyway") : _("Save _Anyway"));
  adw_message_dialog_set_response_appearance(dialog, usual, ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, usual);
  ft_window_ask(self, dialog, G_CALLBACK(answered_cb));
}

/* A recipe that does not apply is for the saving itself to report. */
static void
take_review(gpointer owner, gpointer output, const GError *error)
{
  FtWindow *self = owner;

  self->save.accepted = output != NULL ? output : ft_warnings_new();
  ft_window_update_page(self);
  if (self->save.accepted->len > 0)
    ask(self, self->save.accepted);
  else
    ft_window_go_on_saving(self);
}

FtLane *
ft_window_new_review_lane(FtWindow *self)
{
  static const FtLaneWork work = {review, take_review, job_free, (GDestroyNotify)ft_warnings_unref};

  return ft_lane_new(&work, self);
}

void
ft_window_review(FtWindow *self)
{
  Job job = {ft_clip_ref(ft_document_get_evaluation(self->document)->loaded),
             ft_recipe_ref(ft_document_get_recipe(self->document)), self->save.format};

  ft_lane_cancel(self->reviewing);
  g_clear_pointer(&self->save.accepted, ft_warnings_unref);
  ft_lane_submit(self->reviewing, g_memdup2(&job, sizeof job));
  ft_window_update_page(self);
}
