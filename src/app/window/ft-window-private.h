#pragma once

#include "ft-keeper.h"
#include "ft-lane.h"
#include "ft-offer.h"
#include "ft-viewport.h"
#include "ft-window.h"

struct _FtWindow {
  AdwApplicationWindow parent_instance;

  FtWorkspace *workspace;
  FtDocument *document; /* The workspace's. */

  AdwWindowTitle *title;
  GtkInfoBar *banner;
  GtkLabel *banner_text;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkWidget *edit_buttons, *save_buttons;
  GtkMenuButton *export_button;
  GtkSpinner *spinner;
  FtViewport *viewport;
  AdwStatusPage *no_picture;
  AdwViewStack *panel;
  GtkWidget *undo_button, *redo_button, *save_button;
  GMenu *recent_menu, *export_menu;

  GCancellable *loading;
  gboolean plays_when_loaded; /* For a clip that was picked by hand. */
  int n_saving;

  /* The file that is being reviewed or named. */
  FtLane *reviewing;
  struct {
    const FtFormat *format;
    gboolean is_export;
    GFile *file;          /* NULL until it has a name. */
    FtWarnings *accepted; /* What the review found, which need not be said again. */
  } save;

  FtKeeper *keeper;
  GtkListBox *offers;
  FtOffer *restoring; /* Whose edits go on the file that is loading. */
  GtkWidget *disk_bar, *reload_button;
  GtkLabel *disk_text;

  /* What waits for an answer about unsaved work: a file to open, or else closing. */
  AdwMessageDialog *question;
  gboolean is_leaving;
  GFile *next_file;
  FtRecipe *next_recipe;
};

void ft_window_add_actions(FtWindow *self);
void ft_window_add_open_actions(FtWindow *self);
void ft_window_add_save_actions(FtWindow *self);
void ft_window_add_project_actions(FtWindow *self);
void ft_window_add_keys(FtWindow *self);
void ft_window_set_up_recovery(FtWindow *self);
void ft_window_follow_disk(FtWindow *self);

/* For a window that is closing, which may outlive its last appearance. */
void ft_window_stop_work(FtWindow *self);
void ft_window_stop_loading(FtWindow *self);
void ft_window_restore_edits(FtWindow *self, FtOffer *offer);

/* ft_document_fit_trim(), with a message. */
void ft_window_fit_trim(FtWindow *self);

/* For files that were chosen or dropped here. */
void ft_window_take_files(FtWindow *self, GListModel *files);

/* Shows the empty page, the spinner or the editor, as fits. */
void ft_window_update_page(FtWindow *self);

void ft_remember_recent_file(GFile *file);

/* Shows the window's one question. `answered` (self, answer) must end it. */
void ft_window_ask(FtWindow *self, AdwMessageDialog *dialog, GCallback answered);
void ft_window_end_question(FtWindow *self);

/* Judges `save`, and goes on with it unless the user then decides otherwise. */
FtLane *ft_window_new_review_lane(FtWindow *self);
void ft_window_review(FtWindow *self);
void ft_window_go_on_saving(FtWindow *self);

/* Saves where the last save went, or else asks for a name. */
void ft_window_save(FtWindow *self);
/* The file that Save would replace, or NULL if it would ask for a name. */
GFile *ft_window_get_save_target(FtWindow *self);

/* Opens next_file, or else closes, once unsaved work has been saved or given up. */
void ft_window_leave_document(FtWindow *self);
void ft_window_load(FtWindow *self, GFile *file, FtRecipe *recipe);

/* The project's name once it has a file, and until then its source's. */
char *ft_window_name_work(FtWindow *self);

/* For a project whose source is missing. */
void ft_window_offer_to_locate(FtWindow *self, GFile *project, const char *message);
void ft_window_load_located(FtWindow *self, GFile *project, GFile *source);

void ft_window_save_project_to(FtWindow *self, GFile *file);
void ft_window_ask_for_project_name(FtWindow *self);

/* Each of the document's saves is given this callback, and as its data what ft_window_begin_save()
 * returns. `news` is what to say once several clips are written, and NULL for one. */
gpointer ft_window_begin_save(FtWindow *self, GFile *file, gboolean is_export, const char *news);
void ft_window_saved_cb(GObject *document, GAsyncResult *result, gpointer data);

/* Adds `ending` to a name that lacks it. NULL, with a message, if that name is taken. */
GFile *ft_window_add_ending(FtWindow *self, GFile *file, const char *ending);
