/* Saving, exporting, and the question before unsaved work is left. */
#include "ft-explain.h"
#include "ft-named-size.h"
#include "ft-portal.h"
#include "ft-preset.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

typedef struct {
  FtWindow *window;
  GFile *file;
  gboolean is_export;
} Save;

static void
leave_now(FtWindow *self)
{
  g_autoptr(GFile) file = g_steal_pointer(&self->next_file);

  if (file != NULL) {
    ft_window_load(self, file, self->next_recipe);
  } else {
    ft_window_stop_work(self);
    gtk_window_destroy(GTK_WINDOW(self));
  }
}

static void
report_saved(const Save *save, const FtWarnings *warnings)
{
  g_autofree char *name = ft_file_get_display_name(save->file);
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, save->is_export ? _("Exported “%s”") : _("Saved “%s”"), name);
  for (guint i = 0; i < warnings->len; i++) {
    g_autofree char *sentence = ft_make_sentence(warnings->at[i].message);

    g_string_append_printf(text, "\n%s", sentence);
  }
  /* A toast would be gone before a warning was read. */
  ft_messages_show_warning(save->window->workspace->messages, warnings->len > 0 ? text->str : NULL);
  if (warnings->len == 0)
    ft_messages_toast(save->window->workspace->messages, text->str);
  if (save->is_export)
    return;
  ft_window_remember_file(save->window, save->file);
  if (ft_document_get_disk_state(save->window->document) == FT_DISK_MISSING)
    gtk_widget_set_visible(save->window->disk_bar, FALSE);
}

/* The window outlives every save, since leaving waits for them. */
static void
saved_cb(GObject *document, GAsyncResult *result, gpointer data)
{
  g_autofree Save *save = data;
  g_autoptr(GFile) file = save->file;
  FtWindow *self = save->window;
  g_autoptr(GError) error = NULL;
  g_autoptr(FtWarnings) warnings = ft_document_save_finish(self->document, result, &error);

  self->n_saving--;
  ft_window_update_page(self);
  if (warnings != NULL) {
    report_saved(save, warnings);
    /* Leaving now would take the warning away unread. */
    self->is_leaving &= warnings->len == 0;
  } else {
    g_autofree char *message = g_strdup_printf(_("Could not save %s"), error->message);

    ft_messages_show_error(self->workspace->messages, message);
    self->is_leaving = FALSE;
  }
  if (self->is_leaving)
    ft_window_leave_document(self);
}

/* What Save writes. A .anim stays one, since a BVH would lose its settings. */
static const FtFormat *
get_own_format(FtWindow *self)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);

  return ft_sl_animation_of(evaluation->loaded) != NULL ? ft_format_find("anim") : ft_formats;
}

static const FtFormat *
get_wanted_format(FtWindow *self)
{
  return ft_document_get_format(self->workspace->document);
}

/* Only those two formats count as saving. */
static void
save_to(FtWindow *self, GFile *file, const FtFormat *format, gboolean is_export)
{
  Save *save = g_new(Save, 1);
  g_autofree char *view = NULL;

  ft_workspace_commit_field(self->workspace);
  g_object_get(self->viewport, "view", &view, NULL);

  FtExportOptions options = {.view = g_str_equal(view, "side") ? FT_RIG2D_SIDE : FT_RIG2D_FRONT};

  *save =
      (Save){self, g_object_ref(file),
             is_export || (format != get_own_format(self) && format != get_wanted_format(self))};
  self->n_saving++;
  ft_document_save_async(self->document, file, format, &options, save->is_export, saved_cb, save);
  ft_window_update_page(self);
}

/* The name's ending picks the format. Without one, the format that was asked for adds its own. */
static void
save_by_name(FtWindow *self, GFile *file, const FtFormat *asked_for, gboolean is_export)
{
  g_autofree char *uri = g_file_get_uri(file);
  const FtFormat *format = ft_format_for_path(uri);
  g_autofree char *ended_uri = g_strconcat(uri, asked_for->ending, NULL);
  g_autoptr(GFile) ended = g_file_new_for_uri(ended_uri);

  if (format != NULL) {
    save_to(self, file, format, is_export);
  } else if (ft_portal_lends_alone(file)) {
    save_to(self, file, asked_for, is_export);
  } else if (!g_file_query_exists(ended, NULL)) {
    save_to(self, ended, asked_for, is_export);
  } else {
    /* The chooser did not ask about replacing this one. */
    g_autofree char *name = ft_file_get_display_name(ended);
    g_autofree char *message = g_strdup_printf(
        _("Nothing was saved: “%s” exists already. Choose it by its full name to replace it."),
        name);

    ft_messages_show_error(self->workspace->messages, message);
    self->is_leaving = FALSE;
  }
}

static void
name_chosen_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;

  if (file != NULL)
    save_by_name(self, file, g_object_get_data(G_OBJECT(chooser), "format"),
                 GPOINTER_TO_INT(g_object_get_data(G_OBJECT(chooser), "is-export")));
  else
    self->is_leaving = FALSE;
}

/* The recipe may be a step ahead of the evaluation. */
static double
get_size(FtWindow *self)
{
  FtDocument *document = self->workspace->document;

  return ft_result_get_unscaled_size(ft_document_get_evaluation(document)->result) *
         ft_recipe_get_number(ft_document_get_recipe(document), "scale");
}

static void
ask_for_name(FtWindow *self, const FtFormat *format, gboolean is_export)
{
  ft_workspace_commit_field(self->workspace);
  GtkFileChooser *chooser = ft_workspace_new_chooser(
      self->workspace, is_export ? _("Export") : _("Save As"), GTK_FILE_CHOOSER_ACTION_SAVE,
      is_export ? FT_PLACE_EXPORTS : FT_PLACE_CLIPS, G_CALLBACK(name_chosen_cb), self);
  g_autofree char *name =
      ft_preset_suggest_name(ft_document_get_name(self->document),
                             ft_document_get_recipe(self->document), get_size(self), format);

  ft_chooser_offer_ending(chooser, _(format->title), format->ending + 1);
  gtk_file_chooser_set_current_name(chooser, name);
  g_object_set_data(G_OBJECT(chooser), "format", (gpointer)format);
  g_object_set_data(G_OBJECT(chooser), "is-export", GINT_TO_POINTER(is_export));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void
save_as_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_name(self, get_wanted_format(self), FALSE);
}

/* A file called sit_petite-0.30.bvh must not quietly become another size. */
static gboolean
is_named_for_another_size(FtWindow *self, GFile *file)
{
  g_autofree char *name = g_file_get_basename(file);
  double named = ft_name_get_size(name);

  return named > 0 && fabs(named - get_size(self)) > 0.006 &&
         !g_file_equal(file, ft_document_get_file(self->document));
}

static void
save_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  GFile *file = ft_document_get_saved_file(self->document);

  ft_workspace_commit_field(self->workspace);
  if (file != NULL && !is_named_for_another_size(self, file) &&
      !ft_document_saved_file_has_changed(self->document))
    save_by_name(self, file, get_own_format(self), FALSE);
  else
    ask_for_name(self, get_wanted_format(self), FALSE);
}

static void
save_to_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(parameter, NULL));

  save_by_name(self, file, get_own_format(self), FALSE);
}

static void
export_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const FtFormat *format = ft_format_find(g_variant_get_string(parameter, NULL));

  if (format != NULL)
    ask_for_name(self, format, TRUE);
}

static void
answered_cb(FtWindow *self, const char *answer)
{
  /* The dialog may outlive this window, and would then reach back for it. */
  gtk_window_set_transient_for(GTK_WINDOW(g_steal_pointer(&self->question)), NULL);
  self->is_leaving = g_str_equal(answer, "save");
  if (self->is_leaving)
    save_cb(NULL, NULL, self);
  else if (g_str_equal(answer, "discard") && self->n_saving > 0)
    ft_window_leave_document(self);
  else if (g_str_equal(answer, "discard"))
    leave_now(self);
}

static void
ask_about_changes(FtWindow *self)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), _("Save Changes?"), NULL));

  adw_message_dialog_format_body(dialog,
                                 _("“%s” has changes that will be lost unless they are saved."),
                                 ft_document_get_name(self->document));
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                   _("_Save"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_object(dialog, "response", G_CALLBACK(answered_cb), self, G_CONNECT_SWAPPED);
  self->question = dialog;
  ft_playback_set_playing(self->workspace->playback, FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
ft_window_leave_document(FtWindow *self)
{
  /* Or the answer could be about a clip that has since been replaced. */
  ft_window_stop_loading(self);
  ft_window_update_page(self);
  ft_workspace_commit_field(self->workspace);
  self->is_leaving = self->n_saving > 0;
  if (self->is_leaving)
    return;
  if (ft_document_is_modified(self->document))
    ask_about_changes(self);
  else
    leave_now(self);
}

void
ft_window_add_save_actions(FtWindow *self)
{
  static const GActionEntry entries[] = {
      {"save", save_cb},
      {"save-as", save_as_cb},
      {"save-to", save_to_cb, "s"},
      {"export", export_cb, "s"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    g_autofree char *label = g_strdup_printf(_("%s (%s)…"), _(format->title), format->ending);
    g_autofree char *action = g_strconcat("win.export::", format->name, NULL);

    g_menu_append(self->export_menu, label, action);
  }
}
