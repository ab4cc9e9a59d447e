#include "ft-workspace.h"

FtWorkspace *
ft_workspace_new(GtkApplicationWindow *window, GtkWidget *home)
{
  FtWorkspace *self = g_new0(FtWorkspace, 1);

  self->document = ft_document_new();
  self->playback = ft_playback_new(self->document, GTK_WIDGET(window));
  self->selection = ft_selection_new(self->document);
  self->messages = ft_messages_new();
  self->window = GTK_WINDOW(window);
  self->home = home;
  return self;
}

void
ft_workspace_close(FtWorkspace *self)
{
  g_clear_object(&self->chooser);
  ft_document_close(self->document);
}

void
ft_workspace_free(FtWorkspace *self)
{
  g_clear_object(&self->chooser);
  g_object_unref(self->messages);
  g_object_unref(self->selection);
  g_object_unref(self->playback);
  g_object_unref(self->document);
  g_free(self);
}

void
ft_workspace_add_actions(FtWorkspace *self, const GActionEntry *entries, int n_entries,
                         gpointer owner)
{
  g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, n_entries, owner);
}

static void
enable(GSimpleAction *action)
{
  g_simple_action_set_enabled(action, TRUE);
}

void
ft_workspace_add_clip_actions(FtWorkspace *self, const GActionEntry *entries, int n_entries,
                              gpointer owner)
{
  ft_workspace_add_actions(self, entries, n_entries, owner);
  for (int i = 0; i < n_entries; i++) {
    GSimpleAction *action = ft_workspace_get_action(self, entries[i].name);

    g_simple_action_set_enabled(action, FALSE);
    ft_follow_document(self->document, G_CALLBACK(enable), action, "opened", NULL);
  }
}

GSimpleAction *
ft_workspace_get_action(FtWorkspace *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), name));
}

void
ft_workspace_enable_action(FtWorkspace *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled(ft_workspace_get_action(self, name), is_enabled);
}

void
ft_workspace_commit_field(FtWorkspace *self)
{
  GtkWidget *focus = gtk_window_get_focus(self->window);

  if (GTK_IS_TEXT(focus) && gtk_widget_get_native(focus) == GTK_NATIVE(self->window))
    gtk_widget_grab_focus(self->home);
}

GtkFileChooser *
ft_workspace_new_chooser(FtWorkspace *self, const char *title, GtkFileChooserAction action,
                         FtPlace place, GCallback respond, gpointer owner)
{
  GFile *saved = ft_document_get_saved_file(self->document);

  g_clear_object(&self->chooser);
  self->chooser = ft_chooser_new(self->window, title, action, place,
                                 saved != NULL ? saved : ft_document_get_file(self->document));
  g_signal_connect_object(self->chooser, "response", respond, owner, G_CONNECT_SWAPPED);
  return GTK_FILE_CHOOSER(self->chooser);
}
