/* What a window edits: a source, a recipe with its history, and the latest that workers have made
 * of them. One lives as long as its window, and is empty until a file is opened.
 *
 * Signals:
 *   opened        another source has taken the old one's place
 *   reloaded      the source was read again, and the recipe and history are as they were
 *   file-reloaded (const char *name)  so was a file that the recipe names
 *   edited        the recipe, the history or the saved state has changed
 *   evaluated     there is a new evaluation, or a reason why there is none
 *   judged        there is a new verdict, or the search for a fix has started or ended
 *   fixed (const char *deeds)  Fix has made its edit, and this sentence says what that was
 *   disk-changed  see ft_document_get_disk_state() and ft_document_list_named_files()
 *   closed        work for it must stop, since a control may outlive the window that it points to
 */
#pragma once

#include "ft-named-file.h"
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

/* `recipe` may be NULL. After a failure the document is as it was. */
void ft_document_open_async(FtDocument *self, GFile *file, FtRecipe *recipe,
                            GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
gboolean ft_document_open_finish(FtDocument *self, GAsyncResult *result, GError **error);

/* Writes the recipe as it is now. An export leaves the document modified. Writing over the source
 * makes the saved file the source, so that no edit is applied twice. Saves run in turn, each
 * once the one before is finished, and the caller keeps the document until then. */
void ft_document_save_async(FtDocument *self, GFile *file, const FtFormat *format, FtRig2dView view,
                            gboolean is_export, GAsyncReadyCallback callback, gpointer data);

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

/* Where Save writes; NULL until the first has asked. */
GFile *ft_document_get_saved_file(FtDocument *self);

/* Whether something else has written to that file since we did. */
gboolean ft_document_saved_file_has_changed(FtDocument *self);

/* Why the evaluation is not of the present recipe, or NULL. */
const char *ft_document_get_problem(FtDocument *self);

/* Whether the picture is only a draft of the recipe, or the verdict is of an earlier one. */
gboolean ft_document_is_pending(FtDocument *self);

/* These follow the evaluation after a while, and are NULL until the first is ready. */
FtVerdict *ft_document_get_verdict(FtDocument *self);
FtAnalysis *ft_document_get_source_analysis(FtDocument *self);

FtRecipe *ft_document_get_recipe(FtDocument *self);

/* Empty, or how a source that we saved ourselves was being judged. */
FtRecipe *ft_document_get_unedited_recipe(FtDocument *self);

/* One undo step; with `continues`, part of the one before, as in a drag. A recipe never keeps
 * its "fix" setting here, since the picture would not show it: Fix is run, within the same step. */
void ft_document_edit(FtDocument *self, FtRecipe *recipe, gboolean continues);

/* Edits one setting, as ft_recipe_set() does. */
void ft_document_set(FtDocument *self, const char *name, GVariant *value, gboolean continues);

/* Moves one end of the trim to a source frame, no further than the other end. */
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
void ft_document_undo(FtDocument *self);
void ft_document_redo(FtDocument *self);
gboolean ft_document_is_modified(FtDocument *self);
