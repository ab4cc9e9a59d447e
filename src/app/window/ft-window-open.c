/* Opening: the chooser, recent files and the samples. */
#include "ft-asset.h"
#include "ft-error.h"
#include "ft-explain.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

#define MAX_RECENT 10

typedef struct {
  FtWindow *window;
  GFile *file;
  FtRecipe *recipe;
  FtProject *left; /* The old clip's, when it was left. */
} Load;

void
ft_remember_recent_file(GFile *file)
{
  g_autofree char *uri = g_file_get_uri(file);
  g_autofree char *type = g_content_type_guess(uri, NULL, 0, NULL);
  g_autofree char *mime_type = g_content_type_get_mime_type(type);
  GtkRecentData data = {.mime_type = mime_type, .app_name = "Footing", .app_exec = "footing %u"};

  if (!g_file_has_uri_scheme(file, "resource"))
    gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static int
compare_newest_first(gconstpointer a, gconstpointer b)
{
  return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                             gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void
list_recent(FtWindow *self)
{
  g_autolist(GtkRecentInfo) items = g_list_sort(
      gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_newest_first);
  int n_listed = 0;

  g_menu_remove_all(self->recent_menu);
  for (const GList *item = items; item != NULL && n_listed < MAX_RECENT; item = item->next) {
    if (!gtk_recent_info_has_application(item->data, "Footing") ||
        (gtk_recent_info_is_local(item->data) && !gtk_recent_info_exists(item->data)))
      continue;

    ft_menu_append_text(self->recent_menu, gtk_recent_info_get_display_name(item->data),
                        "win.open-file", g_variant_new_string(gtk_recent_info_get_uri(item->data)));
    n_listed++;
  }
}

static void
mention_warnings(FtWindow *self)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);
  guint n = ft_document_get_warnings(self->document)->len + evaluation->remarks->len;

  if (n == 0)
    return;

  g_autofree char *text =
      g_strdup_printf(ft_asset_of(evaluation->loaded) != NULL
                          ? ngettext("Opened with %u warning", "Opened with %u warnings", n)
                          : ngettext("Opened with %u repair", "Opened with %u repairs", n),
                      n);

  ft_messages_toast_with_button(self->workspace->messages, text, _("_Details"),
                                "win.panel::source");
}

static void
greet_document(FtWindow *self, GFile *file, gboolean plays)
{
  g_autofree char *change = g_strdup_printf(_("“%s” has changed since the project was saved. Check "
                                              "that the cuts and corrections still fit."),
                                            ft_document_get_name(self->document));

  if (ft_document_has_other_source(self->document))
    ft_messages_show_warning(self->workspace->messages, change);
  ft_remember_recent_file(file);
  ft_chooser_remember_folder_of(FT_PLACE_CLIPS, file);
  gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
  if (plays && ft_document_get_evaluation(self->document)->stage->n_frames > 1)
    ft_playback_set_playing(self->workspace->playback, TRUE);
  mention_warnings(self);
}

static void
load_free(Load *load)
{
  g_object_unref(load->window);
  g_object_unref(load->file);
  g_clear_pointer(&load->recipe, ft_recipe_unref);
  ft_project_unref(load->left);
  g_free(load);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, load_free)

static void
loaded_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr(Load) load = data;
  FtWindow *self = load->window;
  g_autoptr(GError) error = NULL;

  /* The window has closed, or gone on to another file. */
  if (g_task_get_cancellable(G_TASK(result)) != self->loading)
    return;
  /* The old clip could be edited and saved meanwhile, and that work has not been given up. */
  if (self->n_saving > 0 ||
      (ft_document_is_modified(self->document) &&
       !ft_project_equal(load->left, ft_document_get_project(self->document)))) {
    ft_window_open(self, load->file, load->recipe);
    return;
  }

  gboolean plays = self->plays_when_loaded && adw_get_enable_animations(GTK_WIDGET(self));
  g_autoptr(FtOffer) offer = g_steal_pointer(&self->restoring);

  self->plays_when_loaded = FALSE;
  g_clear_object(&self->loading);
  ft_document_open_finish(self->document, result, &error);
  ft_window_update_page(self);
  if (g_error_matches(error, FT_ERROR, FT_ERROR_NO_SOURCE) && self->question == NULL) {
    ft_window_offer_to_locate(self, load->file, error->message);
    return;
  }
  ft_messages_show_error(self->workspace->messages, error != NULL ? error->message : NULL);
  if (error != NULL)
    return;
  if (offer != NULL)
    ft_window_restore_edits(self, offer);
  greet_document(self, load->file, plays);
}

void
ft_window_stop_loading(FtWindow *self)
{
  g_cancellable_cancel(self->loading);
  g_clear_object(&self->loading);
  g_clear_object(&self->restoring);
}

static Load *
begin_loading(FtWindow *self, GFile *file, FtRecipe *recipe)
{
  Load load = {g_object_ref(self), g_object_ref(file),
               recipe != NULL ? ft_recipe_ref(recipe) : NULL,
               ft_project_ref(ft_document_get_project(self->document))};

  ft_window_stop_loading(self);
  self->loading = g_cancellable_new();
  ft_window_update_page(self);
  return g_memdup2(&load, sizeof load);
}

void
ft_window_load(FtWindow *self, GFile *file, FtRecipe *recipe)
{
  Load *load = begin_loading(self, file, recipe);

  ft_document_open_async(self->document, file, recipe, self->loading, loaded_cb, load);
}

void
ft_window_load_located(FtWindow *self, GFile *project, GFile *source)
{
  Load *load = begin_loading(self, project, NULL);

  ft_document_locate_async(self->document, project, source, self->loading, loaded_cb, load);
}

void
ft_window_open(FtWindow *self, GFile *file, FtRecipe *recipe)
{
  g_set_object(&self->next_file, file);
  g_clear_pointer(&self->next_recipe, ft_recipe_unref);
  self->next_recipe = recipe != NULL ? ft_recipe_ref(recipe) : NULL;
  if (self->question == NULL)
    ft_window_leave_document(self);
}

void
ft_window_take_files(FtWindow *self, GListModel *files)
{
  self->plays_when_loaded = TRUE;
  g_signal_emit_by_name(self, "files-given", files);
}

static void
chosen_cb(FtWindow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);

  if (response == GTK_RESPONSE_ACCEPT && g_list_model_get_n_items(files) > 0)
    ft_window_take_files(self, files);
}

static void
open_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtWindow *self = data;
  GtkFileChooser *chooser =
      ft_workspace_new_chooser(self->workspace, _("Open a Clip"), GTK_FILE_CHOOSER_ACTION_OPEN,
                               FT_PLACE_CLIPS, G_CALLBACK(chosen_cb), self);

  ft_chooser_offer_documents(chooser);
  gtk_file_chooser_set_select_multiple(chooser, TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void
open_file_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(parameter, NULL));

  ft_window_open(self, file, NULL);
}

static void
open_sample_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = g_variant_get_string(parameter, NULL);
  g_autofree char *uri = g_strdup_printf("resource:///app/footing/Footing/samples/%s.%s", name,
                                         g_str_equal(name, "character") ? "glb" : "bvh");
  g_autoptr(GFile) file = g_file_new_for_uri(uri);

  FT_WINDOW(self)->plays_when_loaded = TRUE;
  ft_window_open(self, file, NULL);
}

void
ft_window_add_open_actions(FtWindow *self)
{
  static const GActionEntry entries[] = {
      {"open", open_cb},
      {"open-file", open_file_cb, "s"},
      {"open-sample", open_sample_cb, "s"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(list_recent),
                          self, G_CONNECT_SWAPPED);
  list_recent(self);
}
