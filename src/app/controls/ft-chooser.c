#include "ft-chooser.h"

#include "ft-preferences.h"
#include "ft-project-file.h"
#include "ft-readers.h"

#include <glib/gi18n.h>

static const char *const folder_keys[] = {
    [FT_PLACE_CLIPS] = "clip-folder",
    [FT_PLACE_EXPORTS] = "export-folder",
    [FT_PLACE_RIGS] = "rig-folder",
};

static GFile *
get_folder_of(GFile *file)
{
  return file != NULL && !g_file_has_uri_scheme(file, "resource") ? g_file_get_parent(file) : NULL;
}

static void
remember(FtPlace place, GFile *folder)
{
  g_autofree char *uri = g_file_get_uri(folder);

  g_settings_set_string(ft_preferences_get(), folder_keys[place], uri);
}

void
ft_chooser_remember_folder_of(FtPlace place, GFile *file)
{
  g_autoptr(GFile) folder = get_folder_of(file);

  if (folder != NULL)
    remember(place, folder);
}

static GFile *
recall(FtPlace place)
{
  g_autofree char *uri = g_settings_get_string(ft_preferences_get(), folder_keys[place]);
  g_autoptr(GFile) folder = g_file_new_for_uri(uri);

  /* A chooser complains of a folder that has gone, and asking a server could hang the window. */
  return g_file_is_native(folder) && g_file_query_exists(folder, NULL) ? g_steal_pointer(&folder)
                                                                       : NULL;
}

static void
response_cb(GtkFileChooser *chooser, int response, gpointer place)
{
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
  g_autoptr(GFile) first = g_list_model_get_item(files, 0);

  if (response != GTK_RESPONSE_ACCEPT || first == NULL)
    return;
  if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)
    remember(GPOINTER_TO_INT(place), first);
  else
    ft_chooser_remember_folder_of(GPOINTER_TO_INT(place), first);
}

GtkFileChooserNative *
ft_chooser_new(GtkWindow *parent, const char *title, GtkFileChooserAction action, FtPlace place,
               GFile *neighbour)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
  g_autoptr(GFile) folder = place != FT_PLACE_CLIPS ? recall(place) : NULL;

  if (folder == NULL)
    folder = get_folder_of(neighbour);
  if (folder == NULL)
    folder = recall(FT_PLACE_CLIPS);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  g_signal_connect(chooser, "response", G_CALLBACK(response_cb), GINT_TO_POINTER(place));
  return chooser;
}

static void
offer(GtkFileChooser *chooser, const char *name, const char *const *endings)
{
  g_autoptr(GtkFileFilter) some = gtk_file_filter_new();
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

  gtk_file_filter_set_name(some, name);
  for (; *endings != NULL; endings++)
    gtk_file_filter_add_suffix(some, *endings);
  gtk_file_filter_set_name(all, _("All files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, some);
  gtk_file_chooser_add_filter(chooser, all);
}

void
ft_chooser_offer_clips(GtkFileChooser *chooser)
{
  g_auto(GStrv) endings = ft_format_list_input_endings();

  offer(chooser, _("Motion clips"), (const char *const *)endings);
}

void
ft_chooser_offer_documents(GtkFileChooser *chooser)
{
  g_auto(GStrv) clips = ft_format_list_input_endings();
  g_autoptr(GStrvBuilder) all = g_strv_builder_new();

  g_strv_builder_addv(all, (const char **)clips);
  g_strv_builder_add(all, &FT_PROJECT_ENDING[1]);

  g_auto(GStrv) endings = g_strv_builder_end(all);

  offer(chooser, _("Clips and projects"), (const char *const *)endings);
}

void
ft_chooser_offer_characters(GtkFileChooser *chooser)
{
  offer(chooser, _("Characters"), (const char *[]){"fbx", "glb", "gltf", "vrm", "dae", NULL});
}

void
ft_chooser_offer_ending(GtkFileChooser *chooser, const char *name, const char *ending)
{
  offer(chooser, name, (const char *[]){ending, NULL});
}
