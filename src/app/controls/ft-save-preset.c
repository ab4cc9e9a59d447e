#include "ft-save-preset.h"

#include "ft-explain.h"
#include "ft-preset-file.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWindow *parent;
  AdwMessageDialog *dialog;
  GtkEditable *entry;
  GtkLabel *note;
  FtPreset *preset;
  FtPresetSavedFunc saved;
} Question;

static void
free_question(gpointer data)
{
  ft_preset_free(((Question *)data)->preset);
  g_free(data);
}

static char *
get_name(const Question *self)
{
  return g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
}

static void
name_changed_cb(Question *self)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *name = get_name(self);
  g_autofree char *path = ft_preset_get_path(name);
  gboolean is_valid = ft_preset_check_name(name, &error);
  gboolean is_taken = is_valid && g_file_test(path, G_FILE_TEST_EXISTS);
  g_autofree char *note = is_taken ? g_strdup(_("You already have a preset of this name"))
                          : !is_valid && *name != '\0' ? ft_make_sentence(error->message)
                                                       : NULL;

  gtk_label_set_text(self->note, note);
  gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
  adw_message_dialog_set_response_enabled(self->dialog, "save", is_valid);
  adw_message_dialog_set_response_label(self->dialog, "save",
                                        is_taken ? _("_Replace") : _("_Save"));
  adw_message_dialog_set_response_appearance(
      self->dialog, "save", is_taken ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
}

static void
save_cb(Question *self)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *name = get_name(self);
  gboolean is_saved = ft_preset_save(self->preset, name, &error);
  g_autofree char *message = is_saved ? g_strdup_printf(_("Saved the preset “%s”"), name)
                                      : ft_make_sentence(error->message);

  self->saved(self->parent, is_saved ? name : NULL, message);
}

void
ft_save_preset_ask(GtkWindow *parent, const FtPreset *preset, FtPresetSavedFunc saved)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/app/footing/Footing/save-preset.ui");
  Question *self = g_new(Question, 1);

  *self = (Question){parent,
                     ADW_MESSAGE_DIALOG(gtk_builder_get_object(builder, "dialog")),
                     GTK_EDITABLE(gtk_builder_get_object(builder, "entry")),
                     GTK_LABEL(gtk_builder_get_object(builder, "note")),
                     ft_preset_copy(preset),
                     saved};
  g_object_set_data_full(G_OBJECT(self->dialog), "question", self, free_question);
  g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(name_changed_cb), self);
  g_signal_connect_swapped(self->dialog, "response::save", G_CALLBACK(save_cb), self);
  gtk_window_set_transient_for(GTK_WINDOW(self->dialog), parent);
  gtk_window_present(GTK_WINDOW(self->dialog));
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}
