/* All that an editor's panels and views share, and all that they know of their window. The window
 * owns it, and they borrow it until the document's "closed". */
#pragma once

#include "ft-chooser.h"
#include "ft-messages.h"
#include "ft-playback.h"
#include "ft-selection.h"

typedef struct {
  FtDocument *document;
  FtPlayback *playback;
  FtSelection *selection;
  FtMessages *messages;
  GtkWindow *window; /* A parent for dialogs, and the group of the "win" actions. */

  /* Private. */
  GtkWidget *home;
  GtkFileChooserNative *chooser;
} FtWorkspace;

/* `home` is the widget that has the keyboard when no field does. */
FtWorkspace *ft_workspace_new(GtkApplicationWindow *window, GtkWidget *home);

/* Closes the document and any chooser. */
void ft_workspace_close(FtWorkspace *self);
void ft_workspace_free(FtWorkspace *self);

/* As "win" actions, whose callbacks are given `owner`. */
void ft_workspace_add_actions(FtWorkspace *self, const GActionEntry *entries, int n_entries,
                              gpointer owner);

/* The same for actions that need an open clip, and are disabled until there is one. */
void ft_workspace_add_clip_actions(FtWorkspace *self, const GActionEntry *entries, int n_entries,
                                   gpointer owner);

GSimpleAction *ft_workspace_get_action(FtWorkspace *self, const char *name);
void ft_workspace_enable_action(FtWorkspace *self, const char *name, gboolean is_enabled);

/* Applies a value that has been typed but not entered, by taking the focus out of its field. */
void ft_workspace_commit_field(FtWorkspace *self);

/* Borrowed until the next, and not yet shown. It starts beside the document's file.
 * `respond` (owner, response, chooser) runs if the object `owner` is still there. */
GtkFileChooser *ft_workspace_new_chooser(FtWorkspace *self, const char *title,
                                         GtkFileChooserAction action, FtPlace place,
                                         GCallback respond, gpointer owner);
