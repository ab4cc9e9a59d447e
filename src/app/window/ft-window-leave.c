/* The question before unsaved work is left. */
#include "ft-window-private.h"

#include <glib/gi18n.h>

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

void
ft_window_ask(FtWindow *self, AdwMessageDialog *dialog, GCallback answered)
{
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_object(dialog, "response", answered, self, G_CONNECT_SWAPPED);
  self->question = dialog;
  ft_playback_set_playing(self->workspace->playback, FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
ft_window_end_question(FtWindow *self)
{
  /* The dialog may outlive this window, and would then reach back for it. */
  gtk_window_set_transient_for(GTK_WINDOW(g_steal_pointer(&self->question)), NULL);
}

static void
answered_cb(FtWindow *self, const char *answer)
{
  ft_window_end_question(self);
  self->is_leaving = g_str_equal(answer, "save");
  if (self->is_leaving)
    ft_window_save(self);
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
  g_autofree char *name = ft_window_name_work(self);

  adw_message_dialog_format_body(
      dialog, _("“%s” has changes that will be lost unless they are saved."), name);
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                   _("_Save"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  ft_window_ask(self, dialog, G_CALLBACK(answered_cb));
}

void
ft_window_leave_document(FtWindow *self)
{
  /* Or the answer could be about a clip that has since been replaced. */
  ft_window_stop_loading(self);
  ft_lane_cancel(self->reviewing);
  ft_window_update_page(self);
  ft_workspace_commit_field(self->workspace);
  self->is_leaving = self->n_saving > 0;
  if (self->is_leaving || self->question != NULL)
    return;
  if (ft_document_is_modified(self->document))
    ask_about_changes(self);
  else
    leave_now(self);
}
