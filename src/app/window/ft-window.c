#include "ft-avatar-switch.h"
#include "ft-clean-up-page.h"
#include "ft-cut-button.h"
#include "ft-destination-bar.h"
#include "ft-drop-zone.h"
#include "ft-explain.h"
#include "ft-floor-group.h"
#include "ft-preferences.h"
#include "ft-project-file.h"
#include "ft-size-group.h"
#include "ft-source-page.h"
#include "ft-take-button.h"
#include "ft-timing-group.h"
#include "ft-toast.h"
#include "ft-transport.h"
#include "ft-upload-page.h"
#include "ft-verdict-card.h"
#include "ft-window-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(FtWindow, ft_window, ADW_TYPE_APPLICATION_WINDOW)

FtWindow *
ft_window_new(GtkApplication *application)
{
  return g_object_new(FT_TYPE_WINDOW, "application", application, NULL);
}

FtDocument *
ft_window_get_document(FtWindow *self)
{
  return self->document;
}

gboolean
ft_window_is_empty(FtWindow *self)
{
  return ft_document_get_file(self->document) == NULL && self->loading == NULL;
}

FtWindow *
ft_window_get_empty(GtkApplication *application)
{
  for (GList *item = gtk_application_get_windows(application); item; item = item->next) {
    if (FT_IS_WINDOW(item->data) && ft_window_is_empty(item->data))
      return item->data;
  }
  return ft_window_new(application);
}

static void
toasted_cb(FtWindow *self, AdwToast *toast)
{
  ft_toast_show(self->toasts, g_object_ref(toast));
}

static void
fixed_cb(FtWindow *self, const char *deeds)
{
  ft_messages_toast_with_button(self->workspace->messages, deeds, _("_Undo"), "win.undo");
}

/* After another edit, that button would undo the wrong one. */
static void
withdraw_undo(FtWindow *self)
{
  ft_toast_withdraw(self->toasts, "win.undo");
}

static void
banner_changed_cb(FtWindow *self, FtMessages *messages)
{
  const char *text = ft_messages_get_banner(messages);

  if (text != NULL)
    gtk_label_set_text(self->banner_text, text);
  gtk_info_bar_set_message_type(self->banner, ft_messages_banner_is_warning(messages)
                                                  ? GTK_MESSAGE_WARNING
                                                  : GTK_MESSAGE_ERROR);
  gtk_widget_set_visible(GTK_WIDGET(self->banner), text != NULL);
}

/* Switches and most buttons take no focus, so a click on one would leave a field half typed. */
static void
pressed_cb(FtWindow *self, int n_presses, double x, double y)
{
  GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);

  if (target != NULL && gtk_widget_get_ancestor(target, GTK_TYPE_ENTRY) == NULL)
    ft_workspace_commit_field(self->workspace);
}

void
ft_window_update_page(FtWindow *self)
{
  gboolean has_file = ft_document_get_file(self->document) != NULL;

  gtk_stack_set_visible_child_name(self->pages, has_file                ? "editor"
                                                : self->loading != NULL ? "loading"
                                                                        : "empty");
  if (has_file)
    gtk_widget_add_css_class(GTK_WIDGET(self->toasts), "editing");
  gtk_widget_set_visible(self->edit_buttons, has_file);
  gtk_widget_set_visible(self->save_buttons, has_file);
  g_object_set(self->spinner, "spinning",
               self->loading != NULL || self->n_saving > 0 || ft_lane_is_busy(self->reviewing),
               NULL);
}

char *
ft_window_name_work(FtWindow *self)
{
  GFile *saved = ft_window_get_save_target(self);

  return saved != NULL && ft_file_is_project(saved)
             ? ft_file_get_display_name(saved)
             : g_strdup(ft_document_get_name(self->document));
}

static void
show_title(FtWindow *self)
{
  GFile *saved = ft_window_get_save_target(self);
  g_autofree char *name = ft_window_name_work(self);
  g_autofree char *title =
      g_strconcat(ft_document_is_modified(self->document) ? "• " : "", name, NULL);
  g_autofree char *saved_name = saved != NULL ? ft_file_get_display_name(saved) : NULL;
  g_autofree char *subtitle = NULL;

  if (saved != NULL && ft_file_is_project(saved))
    subtitle = g_strdup(ft_document_get_name(self->document));
  else if (saved != NULL && !g_file_equal(saved, ft_document_get_file(self->document)))
    subtitle = g_strdup_printf(_("Saves to %s"), saved_name);
  gtk_window_set_title(GTK_WINDOW(self), title);
  adw_window_title_set_subtitle(self->title, subtitle);
}

static void
edited_cb(FtWindow *self)
{
  const char *undone = ft_document_get_undo_name(self->document);
  const char *redone = ft_document_get_redo_name(self->document);
  g_autofree char *undo =
      undone != NULL ? g_strdup_printf(_("Undo “%s”"), undone) : g_strdup(_("Undo"));
  g_autofree char *redo =
      redone != NULL ? g_strdup_printf(_("Redo “%s”"), redone) : g_strdup(_("Redo"));

  gtk_widget_set_tooltip_text(self->undo_button, undo);
  gtk_widget_set_tooltip_text(self->redo_button, redo);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->undo_button),
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, undo, -1);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->redo_button),
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, redo, -1);
  gtk_widget_set_tooltip_text(self->save_button,
                              ft_document_is_project(self->document)
                                  ? _("Save the Project. Export writes its clips")
                                  : NULL);
  show_title(self);
}

static void
evaluated_cb(FtWindow *self)
{
  const char *problem = ft_document_get_problem(self->document);
  g_autofree char *sentence = problem != NULL ? ft_make_sentence(problem) : NULL;

  ft_messages_show_problem(self->workspace->messages, sentence);
  /* The size that is saved, and so the file that Save writes, may be known only now. */
  show_title(self);
}

static void
banner_response_cb(FtWindow *self)
{
  ft_messages_show_error(self->workspace->messages, NULL);
}

static void
viewport_failed_cb(FtWindow *self)
{
  g_autofree char *failure = NULL;

  g_object_get(self->viewport, "failure", &failure, NULL);

  g_autofree char *description = g_markup_printf_escaped(
      _("OpenGL is not available, but you can still measure, edit and save.\n%s"), failure);

  g_object_set(self->no_picture, "description", description, "visible", TRUE, NULL);
}

static char *
describe_drop_cb(FtWindow *self, GListModel *files)
{
  char *title = NULL;

  g_signal_emit_by_name(self, "describe-files", files, &title);
  return title;
}

static gboolean
ft_window_close_request(GtkWindow *window)
{
  FtWindow *self = FT_WINDOW(window);

  if (self->question == NULL) {
    g_clear_object(&self->next_file);
    ft_window_leave_document(self);
  }
  return GDK_EVENT_STOP;
}

void
ft_window_stop_work(FtWindow *self)
{
  if (self->keeper == NULL)
    return;
  ft_window_stop_loading(self);
  ft_lane_cancel(self->reviewing);
  g_clear_pointer(&self->keeper, ft_keeper_free);
  ft_workspace_close(self->workspace);
}

static void
ft_window_dispose(GObject *object)
{
  FtWindow *self = FT_WINDOW(object);

  ft_window_stop_work(self);
  G_OBJECT_CLASS(ft_window_parent_class)->dispose(object);
  /* After the controls, which borrow it. */
  g_clear_pointer(&self->workspace, ft_workspace_free);
}

static void
ft_window_finalize(GObject *object)
{
  FtWindow *self = FT_WINDOW(object);

  ft_lane_free(self->reviewing);
  g_clear_object(&self->save.file);
  g_clear_pointer(&self->save.accepted, ft_warnings_unref);
  g_clear_object(&self->next_file);
  g_clear_pointer(&self->next_recipe, ft_recipe_unref);
  G_OBJECT_CLASS(ft_window_parent_class)->finalize(object);
}

static void
ft_window_class_init(FtWindowClass *class)
{
  static const char *const parts[] = {
      "clean_up_page",   "size_group",   "timing_group",  "floor_group", "source_page",
      "transport",       "verdict_card", "avatar_switch", "upload_page", "open_button",
      "destination_bar", "take_button",  "cut_button"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_window_dispose;
  G_OBJECT_CLASS(class)->finalize = ft_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ft_window_close_request;
  g_signal_new("files-given", FT_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_LIST_MODEL);
  g_signal_new("describe-files", FT_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_STRING, 1, G_TYPE_LIST_MODEL);

  g_type_ensure(FT_TYPE_AVATAR_SWITCH);
  g_type_ensure(FT_TYPE_CLEAN_UP_PAGE);
  g_type_ensure(FT_TYPE_CUT_BUTTON);
  g_type_ensure(FT_TYPE_DESTINATION_BAR);
  g_type_ensure(FT_TYPE_DROP_ZONE);
  g_type_ensure(FT_TYPE_FLOOR_GROUP);
  g_type_ensure(FT_TYPE_SIZE_GROUP);
  g_type_ensure(FT_TYPE_SOURCE_PAGE);
  g_type_ensure(FT_TYPE_TAKE_BUTTON);
  g_type_ensure(FT_TYPE_TIMING_GROUP);
  g_type_ensure(FT_TYPE_TRANSPORT);
  g_type_ensure(FT_TYPE_UPLOAD_PAGE);
  g_type_ensure(FT_TYPE_VERDICT_CARD);
  g_type_ensure(FT_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/window.ui");
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_widget_class_bind_template_child_full(widget_class, parts[i], FALSE, 0);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, title);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, banner);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, banner_text);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, offers);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, disk_bar);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, disk_text);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, reload_button);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, edit_buttons);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, save_buttons);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, redo_button);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, save_button);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, spinner);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, viewport);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, no_picture);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, panel);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, FtWindow, export_menu);
  gtk_widget_class_bind_template_callback(widget_class, banner_response_cb);
  gtk_widget_class_bind_template_callback(widget_class, viewport_failed_cb);
  gtk_widget_class_bind_template_callback(widget_class, describe_drop_cb);
  gtk_widget_class_bind_template_callback(widget_class, ft_window_take_files);
}

static gpointer
get_part(FtWindow *self, const char *name)
{
  return gtk_widget_get_template_child(GTK_WIDGET(self), FT_TYPE_WINDOW, name);
}

/* libadwaita 1.2 leaves the arrow without a name. */
static void
name_dropdown(AdwSplitButton *button)
{
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_last_child(GTK_WIDGET(button))),
                                 GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 adw_split_button_get_dropdown_tooltip(button), -1);
}

static void
recall_preferences(FtWindow *self)
{
  ft_preferences_keep_size(GTK_WINDOW(self), "window");
  ft_preferences_keep(self->workspace->playback, "looping");
  ft_preferences_keep(self->viewport, "show-ghost");
  ft_preferences_keep(self->viewport, "show-onion-skin");
  ft_preferences_keep(self->viewport, "show-skeleton");
  /* Before the view, which showing the rig may change. */
  ft_preferences_keep(self->viewport, "show-flat-rig");
  ft_preferences_keep(self->viewport, "view");
}

static void
ft_window_init(FtWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->workspace = ft_workspace_new(GTK_APPLICATION_WINDOW(self), GTK_WIDGET(self->viewport));
  self->document = self->workspace->document;
  self->reviewing = ft_window_new_review_lane(self);
  g_signal_connect_object(self->workspace->messages, "toasted", G_CALLBACK(toasted_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->workspace->messages, "changed", G_CALLBACK(banner_changed_cb), self,
                          G_CONNECT_SWAPPED);

  ft_viewport_attach(self->viewport, self->workspace);
  ft_viewport_allow_posing(self->viewport, self->workspace);
  ft_viewport_keep_clear_of(self->viewport, get_part(self, "verdict_card"));
  ft_transport_attach(get_part(self, "transport"), self->workspace);
  ft_verdict_card_attach(get_part(self, "verdict_card"), self->workspace);
  ft_avatar_switch_attach(get_part(self, "avatar_switch"), self->workspace);
  ft_destination_bar_attach(get_part(self, "destination_bar"), self->workspace);
  ft_take_button_attach(get_part(self, "take_button"), self->workspace);
  ft_cut_button_attach(get_part(self, "cut_button"), self->workspace);
  ft_size_group_attach(get_part(self, "size_group"), self->workspace);
  ft_timing_group_attach(get_part(self, "timing_group"), self->workspace);
  ft_floor_group_attach(get_part(self, "floor_group"), self->workspace);
  ft_clean_up_page_attach(get_part(self, "clean_up_page"), self->workspace);
  ft_source_page_attach(get_part(self, "source_page"), self->workspace);
  ft_upload_page_attach(get_part(self, "upload_page"), self->workspace);

  GtkGesture *click = gtk_gesture_click_new();

  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(pressed_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));

  name_dropdown(get_part(self, "open_button"));
  ft_info_bar_name_close_button(self->disk_bar);
  ft_info_bar_name_close_button(GTK_WIDGET(self->banner));
  recall_preferences(self);
  ft_window_add_open_actions(self);
  ft_window_add_save_actions(self);
  ft_window_add_project_actions(self);
  ft_window_add_actions(self);
  ft_window_add_keys(self);
  ft_window_set_up_recovery(self);
  ft_window_follow_disk(self);
  ft_follow_document(self->document, G_CALLBACK(edited_cb), self, "edited", NULL);
  ft_follow_document(self->document, G_CALLBACK(withdraw_undo), self, "edited", NULL);
  ft_follow_document(self->document, G_CALLBACK(fixed_cb), self, "fixed", NULL);
  ft_follow_document(self->document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
  ft_window_update_page(self);
}
