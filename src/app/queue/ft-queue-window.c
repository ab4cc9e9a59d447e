#include "ft-queue-window.h"

#include "ft-chooser.h"
#include "ft-desktop.h"
#include "ft-drop-zone.h"
#include "ft-portal.h"
#include "ft-preferences.h"
#include "ft-queue-order.h"
#include "ft-queue-setup.h"
#include "ft-queue-text.h"
#include "ft-save-preset.h"
#include "ft-toast.h"

#include <glib/gi18n.h>

struct _FtQueueWindow {
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkListView *list;
  GtkWidget *status_bar;
  GtkProgressBar *progress;
  GtkLabel *summary;
  GtkLabel *details;
  GtkToggleButton *problems_button;
  GtkMenuButton *sort_button;
  GtkButton *convert_button;
  GtkWidget *cancel_button;
  FtQueueSetup *setup;

  FtQueue *queue;
  GtkFilter *filter;
  GtkSorter *sorter;
  guint n_problems, n_done;
  GtkFileChooserNative *chooser;
};

G_DEFINE_FINAL_TYPE(FtQueueWindow, ft_queue_window, ADW_TYPE_APPLICATION_WINDOW)

static guint open_clip_signal;

static void
enable(FtQueueWindow *self, const char *action, gboolean is_enabled)
{
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), is_enabled);
}

static gboolean
is_listed(gpointer item, gpointer data)
{
  FtQueueWindow *self = data;

  return !gtk_toggle_button_get_active(self->problems_button) || ft_queue_item_has_problem(item);
}

static void
refilter(FtQueueWindow *self)
{
  gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static void
show_problems(FtQueueWindow *self, guint n_problems)
{
  if (n_problems == 0)
    gtk_toggle_button_set_active(self->problems_button, FALSE);
  else if (n_problems != self->n_problems && gtk_toggle_button_get_active(self->problems_button))
    refilter(self);
  gtk_widget_set_visible(GTK_WIDGET(self->problems_button), n_problems > 0);
  self->n_problems = n_problems;
}

static void
show_order(FtQueueWindow *self, guint n_done)
{
  if (n_done != self->n_done)
    gtk_sorter_changed(self->sorter, GTK_SORTER_CHANGE_DIFFERENT);
  gtk_widget_set_visible(GTK_WIDGET(self->sort_button), n_done > 1);
  self->n_done = n_done;
}

static void
show_progress(FtQueueWindow *self, const FtQueueStatus *status, gboolean is_busy)
{
  gboolean has_list = status->n_items > 0 || is_busy;
  g_autofree char *summary = ft_queue_describe_status(status);

  gtk_stack_set_visible_child_name(self->pages, has_list ? "list" : "empty");
  gtk_widget_set_visible(self->status_bar, has_list);
  gtk_label_set_text(self->summary, summary);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), is_busy);
  if (status->is_converting)
    gtk_progress_bar_set_fraction(self->progress, (double)(status->n_done + status->n_failed) /
                                                      MAX(status->n_items, 1));
  else if (is_busy)
    gtk_progress_bar_pulse(self->progress);
}

static void
show_details(FtQueueWindow *self, const FtQueueOutcome *outcome)
{
  gtk_widget_set_visible(GTK_WIDGET(self->details), outcome != NULL && *outcome->details != '\0');
  if (outcome == NULL)
    return;
  gtk_label_set_text(self->details, outcome->details);
  gtk_widget_set_css_classes(GTK_WIDGET(self->details),
                             (const char *[]){outcome->is_written ? "warning" : "error", NULL});
}

static void
refresh(FtQueueWindow *self)
{
  const FtQueueStatus *status = ft_queue_get_status(self->queue);
  gboolean is_busy = status->is_searching || status->is_converting;
  gboolean is_repeat = status->n_done > 0 && status->n_done + status->n_failed == status->n_items;
  GtkWidget *shown = is_busy ? self->cancel_button : GTK_WIDGET(self->convert_button);
  GtkWidget *hidden = is_busy ? GTK_WIDGET(self->convert_button) : self->cancel_button;
  gboolean had_focus = gtk_widget_is_focus(hidden);

  show_progress(self, status, is_busy);
  show_details(self, status->outcome);
  show_problems(self, status->n_problems);
  show_order(self, status->n_done);
  enable(self, "convert", status->can_start);
  enable(self, "replace", status->can_start);
  enable(self, "cancel", is_busy);
  enable(self, "clear", !is_busy && status->n_items > 0);
  enable(self, "open-output", status->n_done + status->n_existing > 0);
  enable(self, "save-preset", ft_queue_setup_get_preset(self->setup) != NULL);

  gtk_button_set_label(self->convert_button, status->can_resume ? _("Continue")
                                             : is_repeat        ? _("Convert Again")
                                                                : _("Convert"));
  gtk_widget_set_visible(shown, TRUE);
  if (had_focus)
    gtk_widget_grab_focus(shown);
  gtk_widget_set_visible(hidden, FALSE);
}

static void
finished_cb(FtQueueWindow *self)
{
  const FtQueueStatus *status = ft_queue_get_status(self->queue);
  guint n_existing =
      status->outcome != NULL ? (guint)status->outcome->is_existing : status->n_existing;
  g_autofree char *text = g_strdup_printf(
      ngettext("%u file already exists", "%u files already exist", n_existing), n_existing);

  if (n_existing == 0)
    return;

  AdwToast *toast = ft_toast_new(text);

  g_object_set(toast, "button-label", _("_Replace"), "action-name", "win.replace", NULL);
  ft_toast_show(self->toasts, toast);
}

static void
row_activated_cb(FtQueueWindow *self, guint position)
{
  g_autoptr(FtQueueItem) item =
      g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(self->list)), position);
  const FtInput *input = ft_queue_item_get_input(item);
  const FtJob *job = ft_queue_item_get_job(item);
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(item);
  const FtPreset *preset = ft_queue_setup_get_preset(self->setup);
  g_autoptr(FtRecipe) planned = preset != NULL ? ft_preset_get_recipe(preset, 0) : NULL;

  if (planned != NULL)
    ft_input_choose_take(input, &planned);
  if (input->error == NULL)
    g_signal_emit(self, open_clip_signal, 0, input->file,
                  verdict != NULL ? verdict->recipe
                  : job != NULL   ? job->recipe
                                  : planned);
}

static void
add_files(FtQueueWindow *self, GListModel *list)
{
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(list); i++)
    g_ptr_array_add(files, g_list_model_get_item(list, i));
  ft_queue_window_add(self, (GFile **)files->pdata, (int)files->len);
}

static char *
describe_drop_cb(FtQueueWindow *self, GListModel *files)
{
  return ft_queue_describe_drop(ft_queue_get_status(self->queue), files);
}

static void
chosen_cb(FtQueueWindow *self, int response)
{
  g_autoptr(GObject) chooser = G_OBJECT(g_steal_pointer(&self->chooser));
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));
  g_autoptr(GFile) first = g_list_model_get_item(files, 0);

  if (response != GTK_RESPONSE_ACCEPT || first == NULL)
    return;
  if (gtk_file_chooser_get_select_multiple(GTK_FILE_CHOOSER(chooser)))
    add_files(self, files);
  else
    ft_queue_setup_set_folder(self->setup, first, TRUE);
}

static void
choose_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtQueueWindow *self = data;
  gboolean is_output = g_str_equal(g_action_get_name(G_ACTION(action)), "choose-output");
  gboolean is_files = g_str_equal(g_action_get_name(G_ACTION(action)), "open");

  if (self->chooser != NULL)
    return;
  self->chooser = ft_chooser_new(GTK_WINDOW(self),
                                 is_output  ? _("Choose Output Folder")
                                 : is_files ? _("Add Files")
                                            : _("Add Folder"),
                                 is_files ? GTK_FILE_CHOOSER_ACTION_OPEN
                                          : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                 is_output ? FT_PLACE_EXPORTS : FT_PLACE_CLIPS, NULL);
  g_object_set(self->chooser, "accept-label", is_output ? _("_Select") : _("_Add"),
               "select-multiple", !is_output, NULL);
  if (is_files)
    ft_chooser_offer_clips(GTK_FILE_CHOOSER(self->chooser));
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(chosen_cb), self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void
convert_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtQueueWindow *self = data;

  if (g_str_equal(g_action_get_name(G_ACTION(action)), "replace"))
    ft_queue_setup_allow_replacing(self->setup);
  else
    ft_toast_show(self->toasts, NULL);
  ft_queue_start(self->queue);
}

static void
cancel_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_queue_cancel(FT_QUEUE_WINDOW(self)->queue);
}

static void
clear_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_toast_show(FT_QUEUE_WINDOW(self)->toasts, NULL);
  ft_queue_clear(FT_QUEUE_WINDOW(self)->queue);
}

static void
output_not_opened_cb(GtkWindow *self)
{
  ft_toast_show(FT_QUEUE_WINDOW(self)->toasts, ft_toast_new(_("Could not open the output folder")));
}

static void
open_output_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_desktop_show(self, ft_queue_setup_get_folder(FT_QUEUE_WINDOW(self)->setup),
                  output_not_opened_cb);
}

static void
preset_saved_cb(GtkWindow *window, const char *name, const char *message)
{
  FtQueueWindow *self = FT_QUEUE_WINDOW(window);

  ft_queue_setup_list_presets(self->setup, name);
  ft_toast_show(self->toasts, name != NULL ? ft_toast_new(message) : ft_toast_new_failure(message));
}

static void
save_preset_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_save_preset_ask(self, ft_queue_setup_get_preset(FT_QUEUE_WINDOW(self)->setup),
                     preset_saved_cb);
}

FtQueueWindow *
ft_queue_window_new(GtkApplication *application, FtQueue *queue)
{
  FtQueueWindow *self = g_object_new(FT_TYPE_QUEUE_WINDOW, "application", application, NULL);

  self->queue = g_object_ref(queue);
  self->filter = GTK_FILTER(gtk_custom_filter_new(is_listed, self, NULL));
  self->sorter = ft_queue_order_new(G_ACTION_MAP(self), self->sort_button, self->list);

  GtkFilterListModel *listed =
      gtk_filter_list_model_new(g_object_ref(ft_queue_get_items(queue)), self->filter);
  g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(
      G_LIST_MODEL(gtk_sort_list_model_new(G_LIST_MODEL(listed), self->sorter)));

  gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(rows));
  g_signal_connect_object(queue, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(queue, "finished", G_CALLBACK(finished_cb), self, G_CONNECT_SWAPPED);
  ft_queue_setup_set_queue(self->setup, queue);
  return self;
}

void
ft_queue_window_add(FtQueueWindow *self, GFile **files, int n_files)
{
  const FtQueueStatus *status = ft_queue_get_status(self->queue);

  if (!status->is_started && !status->is_searching && status->n_items == 0) {
    gboolean is_folder = g_file_query_file_type(files[0], 0, NULL) == G_FILE_TYPE_DIRECTORY;
    g_autoptr(GFile) home = g_file_resolve_relative_path(files[0], is_folder ? "." : "..");
    /* Not translated, or results made in one language would be taken for clips in another. */
    g_autoptr(GFile) folder = g_file_get_child(home, "Converted");
    gboolean has_room = is_folder || !ft_portal_lends_alone(files[0]);

    ft_queue_setup_set_folder(self->setup, has_room ? folder : NULL, FALSE);
  }
  ft_queue_add(self->queue, files, n_files);
}

void
ft_queue_window_offer_recipe(FtQueueWindow *self, FtRecipe *recipe)
{
  ft_queue_setup_offer_recipe(self->setup, recipe);
  ft_queue_setup_list_presets(self->setup, NULL);
}

static void
ft_queue_window_dispose(GObject *object)
{
  FtQueueWindow *self = FT_QUEUE_WINDOW(object);

  g_clear_object(&self->chooser);
  g_clear_object(&self->queue);
  G_OBJECT_CLASS(ft_queue_window_parent_class)->dispose(object);
}

static void
ft_queue_window_class_init(FtQueueWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_queue_window_dispose;
  open_clip_signal = g_signal_new("open-clip", FT_TYPE_QUEUE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_FILE, G_TYPE_POINTER);

  g_type_ensure(FT_TYPE_DROP_ZONE);
  g_type_ensure(FT_TYPE_QUEUE_SETUP);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/queue-window.ui");
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, list);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, status_bar);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, progress);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, summary);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, details);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, problems_button);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, sort_button);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, convert_button);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, cancel_button);
  gtk_widget_class_bind_template_child(widget_class, FtQueueWindow, setup);
  gtk_widget_class_bind_template_callback(widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback(widget_class, refilter);
  gtk_widget_class_bind_template_callback(widget_class, describe_drop_cb);
  gtk_widget_class_bind_template_callback(widget_class, add_files);
}

static void
ft_queue_window_init(FtQueueWindow *self)
{
  static const GActionEntry actions[] = {
      {"open", choose_cb},     {"add-folder", choose_cb},       {"choose-output", choose_cb},
      {"convert", convert_cb}, {"replace", convert_cb},         {"cancel", cancel_cb},
      {"clear", clear_cb},     {"open-output", open_output_cb}, {"save-preset", save_preset_cb},
  };

  gtk_widget_init_template(GTK_WIDGET(self));
  ft_preferences_keep_size(GTK_WINDOW(self), "queue");
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);

  g_autoptr(GPropertyAction) only_problems =
      g_property_action_new("only-problems", self->problems_button, "active");

  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(only_problems));
}
