/* Projects: saving one, exporting all its cuts, and finding its source again. */
#include "ft-chooser.h"
#include "ft-project-file.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

#define MAX_LISTED 8

static char *
suggest_name(FtWindow *self, const char *ending)
{
  g_autofree char *name = ft_window_name_work(self);
  const char *dot = strrchr(name, '.');

  return g_strdup_printf("%.*s%s", (int)(dot != NULL ? (size_t)(dot - name) : strlen(name)), name,
                         ending);
}

static GFile *
get_chosen(GtkFileChooser *chooser, int response)
{
  return response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
}

void
ft_window_save_project_to(FtWindow *self, GFile *file)
{
  gpointer save = ft_window_begin_save(self, file, FALSE, NULL);

  ft_document_save_project_async(self->document, file, ft_window_saved_cb, save);
}

static void
project_named_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) chosen = get_chosen(chooser, response);
  g_autoptr(GFile) file =
      chosen != NULL ? ft_window_add_ending(self, chosen, FT_PROJECT_ENDING) : NULL;

  if (file != NULL)
    ft_window_save_project_to(self, file);
  else
    self->is_leaving = FALSE;
}

void
ft_window_ask_for_project_name(FtWindow *self)
{
  GtkFileChooser *chooser =
      ft_workspace_new_chooser(self->workspace, _("Save Project"), GTK_FILE_CHOOSER_ACTION_SAVE,
                               FT_PLACE_CLIPS, G_CALLBACK(project_named_cb), self);
  g_autofree char *name = suggest_name(self, FT_PROJECT_ENDING);

  ft_chooser_offer_ending(chooser, _("Footing project"), &FT_PROJECT_ENDING[1]);
  gtk_file_chooser_set_current_name(chooser, name);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void
save_project_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_window_ask_for_project_name(self);
}

static void
export_all(FtWindow *self, GFile *target, const FtFormat *combined)
{
  int n_cuts = ft_document_get_project(self->document)->n_cuts;
  g_autofree char *name = ft_file_get_display_name(target);
  g_autofree char *news = g_strdup_printf(
      ngettext("Exported %d cut to “%s”", "Exported %d cuts to “%s”", n_cuts), n_cuts, name);
  gpointer save = ft_window_begin_save(self, target, TRUE, news);

  ft_document_export_all_async(self->document, target, combined, ft_window_saved_cb, save);
}

/* A question about a file, which `answered` takes back with end_question(). */
static void
ask(FtWindow *self, GtkWidget *widget, GFile *file, const char *label, AdwResponseAppearance look,
    GCallback answered)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);

  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "yes", label, NULL);
  adw_message_dialog_set_response_appearance(dialog, "yes", look);
  adw_message_dialog_set_default_response(dialog,
                                          look == ADW_RESPONSE_SUGGESTED ? "yes" : "cancel");
  g_object_set_data_full(G_OBJECT(dialog), "file", g_object_ref(file), g_object_unref);
  ft_window_ask(self, dialog, answered);
}

/* NULL if it was cancelled. */
static GFile *
end_question(FtWindow *self, const char *answer)
{
  GFile *file =
      g_str_equal(answer, "yes") ? g_object_steal_data(G_OBJECT(self->question), "file") : NULL;

  ft_window_end_question(self);
  return file;
}

static void
replace_answered_cb(FtWindow *self, const char *answer)
{
  g_autoptr(GFile) folder = end_question(self, answer);

  if (folder != NULL)
    export_all(self, folder, NULL);
}

static void
folder_chosen_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) folder = get_chosen(chooser, response);

  if (folder == NULL || self->question != NULL)
    return;

  g_auto(GStrv) replaced = ft_document_list_replaced(self->document, folder);
  guint n = g_strv_length(replaced);
  g_autofree char *heading =
      g_strdup_printf(ngettext("Replace %u File?", "Replace %u Files?", n), n);
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < MIN(n, MAX_LISTED + 1); i++)
    g_string_append_printf(names, "%s%s", i > 0 ? "\n" : "", i < MAX_LISTED ? replaced[i] : "…");
  if (n == 0)
    export_all(self, folder, NULL);
  else
    ask(self, adw_message_dialog_new(GTK_WINDOW(self), heading, names->str), folder, _("_Replace"),
        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(replace_answered_cb));
}

static void
export_all_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  g_autofree char *title =
      g_strdup_printf(_("Export All as %s"), ft_document_get_format(self->document)->ending);
  GtkFileChooser *chooser =
      ft_workspace_new_chooser(self->workspace, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                               FT_PLACE_EXPORTS, G_CALLBACK(folder_chosen_cb), self);

  g_object_set(chooser, "accept-label", _("_Export"), NULL);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

/* NULL unless the name is that of a format which holds several animations. */
static const FtFormat *
find_combined_format(GFile *file)
{
  g_autofree char *uri = g_file_get_uri(file);
  const FtFormat *format = ft_format_for_path(uri);

  return format != NULL && format->holds_several ? format : NULL;
}

static void
combined_named_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) chosen = get_chosen(chooser, response);
  const FtFormat *format = g_object_get_data(G_OBJECT(chooser), "format");

  if (chosen == NULL)
    return;
  if (find_combined_format(chosen) != NULL)
    format = find_combined_format(chosen);

  g_autoptr(GFile) file = ft_window_add_ending(self, chosen, format->ending);

  if (file != NULL)
    export_all(self, file, format);
}

static void
export_combined_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  const FtFormat *format = ft_format_find(g_variant_get_string(parameter, NULL));

  if (format == NULL || !format->holds_several)
    return;

  GtkFileChooser *chooser =
      ft_workspace_new_chooser(self->workspace, _("Export"), GTK_FILE_CHOOSER_ACTION_SAVE,
                               FT_PLACE_EXPORTS, G_CALLBACK(combined_named_cb), self);
  g_autofree char *name = suggest_name(self, format->ending);

  g_object_set_data(G_OBJECT(chooser), "format", (gpointer)format);
  ft_chooser_offer_ending(chooser, _(format->title), format->ending + 1);
  gtk_file_chooser_set_current_name(chooser, name);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

/* For scripts, so it asks nothing. */
static void
export_all_to_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GFile) target = g_file_new_for_commandline_arg(g_variant_get_string(parameter, NULL));

  export_all(self, target, find_combined_format(target));
}

static void
located_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) source = get_chosen(chooser, response);

  if (source != NULL)
    ft_window_load_located(self, g_object_get_data(G_OBJECT(chooser), "project"), source);
}

static void
locate_answered_cb(FtWindow *self, const char *answer)
{
  GFile *project = end_question(self, answer);

  if (project == NULL)
    return;

  GtkFileChooser *chooser =
      ft_workspace_new_chooser(self->workspace, _("Open a Clip"), GTK_FILE_CHOOSER_ACTION_OPEN,
                               FT_PLACE_CLIPS, G_CALLBACK(located_cb), self);
  g_autoptr(GFile) folder = g_file_get_parent(project);

  g_object_set_data_full(G_OBJECT(chooser), "project", project, g_object_unref);
  ft_chooser_offer_clips(chooser);
  gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void
ft_window_offer_to_locate(FtWindow *self, GFile *project, const char *message)
{
  ask(self, adw_message_dialog_new(GTK_WINDOW(self), _("Locate the Clip"), message), project,
      _("_Locate…"), ADW_RESPONSE_SUGGESTED, G_CALLBACK(locate_answered_cb));
}

static const GActionEntry cut_entries[] = {
    {"export-all", export_all_cb},
    {"export-combined", export_combined_cb, "s"},
    {"export-all-to", export_all_to_cb, "s"},
};

static void
update_actions(FtWindow *self)
{
  for (size_t i = 0; i < G_N_ELEMENTS(cut_entries); i++)
    ft_workspace_enable_action(self->workspace, cut_entries[i].name,
                               ft_document_get_project(self->document)->n_cuts > 0);
}

void
ft_window_add_project_actions(FtWindow *self)
{
  ft_workspace_add_clip_actions(self->workspace, &(GActionEntry){"save-project", save_project_cb},
                                1, self);
  ft_workspace_add_actions(self->workspace, cut_entries, G_N_ELEMENTS(cut_entries), self);
  ft_follow_document(self->document, G_CALLBACK(update_actions), self, "edited", NULL);
  update_actions(self);
}
