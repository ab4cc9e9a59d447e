/* What a window edits: a source, a project with its history, and the latest that workers have made
 * of them. One lives as long as its window, and is empty until a file is opened.
 *
 * Signals:
 *   opened        another source has taken the old one's place
 *   reloaded      the source was read again, and the recipe and history are as they were
 *   file-reloaded (const char *name)  so was a file that the recipe names
 *   switched      the other avatar of a couple is chosen; "edited" and "evaluated" follow
 *   edited        the recipe, the history or the saved state has changed
 *   evaluated     there is a new evaluation, or a reason why there is none
 *   judged        there is a new verdict, or the search for a fix has started or ended
 *   fixed (const char *deeds)  Fix has made its edit, and this sentence says what that was
 *   disk-changed  see ft_document_get_disk_state() and ft_document_list_named_files()
 *   closed        work for it must stop, since a control may outlive the window that it points to
 */
#pragma once

#include "ft-envelope.h"
#include "ft-named-file.h"
#include "ft-project.h"
#include "ft-source.h"

#define FT_TYPE_DOCUMENT (ft_document_get_type())
G_DECLARE_FINAL_TYPE(FtDocument, ft_document, FT, DOCUMENT, GObject)

FtDocument *ft_document_new(void);

/* Connects `refresh` (self, document) to these signals, for as long as the object `self` lives; the
 * list ends with NULL. */
void ft_follow_document(FtDocument *document, GCallback refresh, gpointer self,
                        ...) G_GNUC_NULL_TERMINATED;

/* Stops its workers and its watch on files. No signal follows "closed". */
void ft_document_close(FtDocument *self);

/* A clip, with a `recipe` that may be NULL; or a project, which has its own. After a failure the
 * document is as it was. */
void ft_document_open_async(FtDocument *self, GFile *file, FtRecipe *recipe,
                            GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* A project whose opening failed with FT_ERROR_NO_SOURCE, and where that source is now. */
void ft_document_locate_async(FtDocument *self, GFile *project, GFile *source,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer data);
gboolean ft_document_open_finish(FtDocument *self, GAsyncResult *result, GError **error);

/* Writes the recipe as it is now. An export does not become the file that Save writes. Writing over
 * the source makes the saved file the source, so that no edit is applied twice. Saves run in turn,
 * each once the one before is finished, and the caller keeps the document until then. */
void ft_document_save_async(FtDocument *self, GFile *file, const FtFormat *format, FtRig2dView view,
                            gboolean is_export, GAsyncReadyCallback callback, gpointer data);

/* The same for the project itself, which from then on is what must be saved. */
void ft_document_save_project_async(FtDocument *self, GFile *file, GAsyncReadyCallback callback,
                                    gpointer data);

/* The same for every cut: each to its own file in the folder `target`, or with a format all to that
 * one file. It replaces any file but those that are read. */
void ft_document_export_all_async(FtDocument *self, GFile *target, const FtFormat *combined,
                                  GAsyncReadyCallback callback, gpointer data);

/* The names of the files in `folder` that it would replace. */
GStrv ft_document_list_replaced(FtDocument *self, GFile *folder);

/* Returns what to tell the user, as strings, or NULL on failure. */
FtWarnings *ft_document_save_finish(FtDocument *self, GAsyncResult *result, GError **error);

/* The source and the files that the recipe names are reloaded when they change. Not every file
 * system says when, so this looks. */
void ft_document_check_disk(FtDocument *self);

/* Reloads the named files that are incomplete, and the source unless only they are. */
void ft_document_reload(FtDocument *self);
FtDiskState ft_document_get_disk_state(FtDocument *self);

/* Why it is FT_DISK_UNREADABLE, starting with the file's name. */
const char *ft_document_get_disk_problem(FtDocument *self);

/* Of FtNamedFile, borrowed until the next edit: those of the present recipe. */
GPtrArray *ft_document_list_named_files(FtDocument *self);

/* Of the version of the file that the recipe applies to. */
FtStamp ft_document_get_stamp(FtDocument *self);

/* Each of these is NULL while the document is empty. */
GFile *ft_document_get_file(FtDocument *self);
const char *ft_document_get_name(FtDocument *self);
const FtWarnings *ft_document_get_warnings(FtDocument *self);
FtEvaluation *ft_document_get_evaluation(FtDocument *self);

/* Whether Save writes a project, as it does once there is such a file, a cut or a partner. */
gboolean ft_document_is_project(FtDocument *self);

/* Where Save writes; NULL until the first has asked. */
GFile *ft_document_get_saved_file(FtDocument *self);

/* Whether something else has written to that file since we did. */
gboolean ft_document_saved_file_has_changed(FtDocument *self);

/* Whether that file holds another take, or mostly other frames, and so is no earlier version. */
gboolean ft_document_saved_other_motion(FtDocument *self);

/* Whether the project that was opened was made from another version of its source. */
gboolean ft_document_has_other_source(FtDocument *self);

/* Why the evaluation is not of the present recipe, or NULL. */
const char *ft_document_get_problem(FtDocument *self);

/* Whether the picture is only a draft of the recipe, or the verdict is of an earlier one. */
gboolean ft_document_is_pending(FtDocument *self);

/* These follow the evaluation after a while, and are NULL until the first is ready. */
FtVerdict *ft_document_get_verdict(FtDocument *self);
const FtClearance *ft_document_get_clearance(FtDocument *self);
const FtClearance *ft_document_get_source_clearance(FtDocument *self);

/* The recipe is that of the project's current cut. */
FtProject *ft_document_get_project(FtDocument *self);
FtRecipe *ft_document_get_recipe(FtDocument *self);

/* Empty, or how a source that we saved ourselves was being judged. */
FtRecipe *ft_document_get_unedited_recipe(FtDocument *self);

/* One undo step; with `continues`, part of the one before, as in a drag. A recipe never keeps
 * its "fix" setting here, since the picture would not show it: Fix is run, within the same step. */
void ft_document_edit(FtDocument *self, FtRecipe *recipe, gboolean continues);

/* The same with a name for the step, in place of one made from the setting that changed. */
void ft_document_edit_as(FtDocument *self, const char *name, FtRecipe *recipe, gboolean continues);
void ft_document_edit_project(FtDocument *self, const char *name, FtProject *project,
                              gboolean continues);

/* For edits that a crash left. `home` is the project's file, or NULL. */
void ft_document_restore(FtDocument *self, FtProject *project, GFile *home);

/* Shows a cut, or FT_WHOLE_TAKE. That is no edit. */
void ft_document_choose_cut(FtDocument *self, int cut);

/* Edits one setting, as ft_recipe_set() does. */
void ft_document_set(FtDocument *self, const char *name, GVariant *value, gboolean continues);

/* Moves one end of the trim to a source frame. A drag stops at the other end, and a leap past that
 * sets it free. For a cut that is a part, these two mean the part. */
void ft_document_move_trim(FtDocument *self, gboolean is_end, double frame, gboolean continues);

/* The source frames that the recipe keeps. */
void ft_document_get_trim(FtDocument *self, int *first, int *last);

/* Removes, as an undo step, a trim that starts after the source ends. Returns whether it did. */
gboolean ft_document_fit_trim(FtDocument *self);

/* The size of avatar that the recipe fits the clip to, even if the evaluation is a step behind. */
double ft_document_get_fitting_size(FtDocument *self);

/* The size that a file saved now would be for. */
double ft_document_get_saved_size(FtDocument *self);

/* Where the recipe is going. The picture, the verdict and Fix are for this, and Save writes it. */
const FtFormat *ft_document_get_format(FtDocument *self);
void ft_document_set_format(FtDocument *self, const FtFormat *format);

/* Whether evaluations show what an upload makes of the result. Saving ignores it. */
void ft_document_show_as_uploaded(FtDocument *self, gboolean as_uploaded);

/* Looks for the recipe that mends what the verdict finds, and applies it as one undo step. */
void ft_document_fix(FtDocument *self);
gboolean ft_document_is_fixing(FtDocument *self);

gboolean ft_document_can_undo(FtDocument *self);
gboolean ft_document_can_redo(FtDocument *self);
/* Of the step that each would take; NULL if there is none. */
const char *ft_document_get_undo_name(FtDocument *self);
const char *ft_document_get_redo_name(FtDocument *self);
void ft_document_undo(FtDocument *self);
void ft_document_redo(FtDocument *self);
gboolean ft_document_is_modified(FtDocument *self);
