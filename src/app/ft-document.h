/* What a window edits: a source, a recipe with its history, and the latest that workers have made
 * of them. One lives as long as its window, and is empty until a file is opened.
 *
 * Signals, none with arguments:
 *   opened     another source has taken the old one's place
 *   edited     the recipe, the history or the saved state has changed
 *   evaluated  there is a new evaluation, or a reason why there is none
 *   judged     there is a new verdict, or the search for a fix has started or ended */
#pragma once

#include "ft-evaluation.h"

#define FT_TYPE_DOCUMENT (ft_document_get_type())
G_DECLARE_FINAL_TYPE(FtDocument, ft_document, FT, DOCUMENT, GObject)

FtDocument *ft_document_new(void);

/* `recipe` may be NULL. After a failure the document is as it was. */
void ft_document_open_async(FtDocument *self, GFile *file, FtRecipe *recipe,
                            GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
gboolean ft_document_open_finish(FtDocument *self, GAsyncResult *result, GError **error);

/* Writes the recipe as it is now. An export leaves the document modified. Writing over the source
 * makes the saved file the source, so that no edit is applied twice. */
void ft_document_save_async(FtDocument *self, GFile *file, const FtFormat *format,
                            const FtExportOptions *options, gboolean is_export,
                            GAsyncReadyCallback callback, gpointer data);

/* Returns what to tell the user, as strings, or NULL on failure. */
GPtrArray *ft_document_save_finish(FtDocument *self, GAsyncResult *result, GError **error);

/* A file's own name, as valid UTF-8. */
char *ft_file_get_display_name(GFile *file);

/* Each of these is NULL while the document is empty. */
GFile *ft_document_get_file(FtDocument *self);
const char *ft_document_get_name(FtDocument *self);
const GPtrArray *ft_document_get_warnings(FtDocument *self);
FtEvaluation *ft_document_get_evaluation(FtDocument *self);

/* Where Save writes; NULL until the first has asked. */
GFile *ft_document_get_saved_file(FtDocument *self);

/* Why the evaluation is not of the present recipe, or NULL. */
const char *ft_document_get_problem(FtDocument *self);

/* These follow the evaluation after a while, and are NULL until the first is ready. */
FtVerdict *ft_document_get_verdict(FtDocument *self);
FtAnalysis *ft_document_get_source_analysis(FtDocument *self);

FtRecipe *ft_document_get_recipe(FtDocument *self);

/* Empty, or what is known about a source that we saved ourselves. */
FtRecipe *ft_document_get_unedited_recipe(FtDocument *self);

/* One undo step; with `continues`, part of the one before, as in a drag. */
void ft_document_edit(FtDocument *self, FtRecipe *recipe, gboolean continues);

/* Edits one setting, as ft_recipe_set() does. */
void ft_document_set(FtDocument *self, const char *name, GVariant *value, gboolean continues);

/* Moves one end of the trim to a source frame, no further than the other end. */
void ft_document_move_trim(FtDocument *self, gboolean is_end, double frame, gboolean continues);

/* The source frames that the recipe keeps. */
void ft_document_get_trim(FtDocument *self, int *first, int *last);

/* Whether evaluations show what an upload by this route makes of the result. Saving ignores it. */
void ft_document_show_as_uploaded(FtDocument *self, gboolean as_uploaded, FtSlRoute route);

/* Looks for the recipe that puts the figure on the floor, and applies it as one undo step. */
void ft_document_fix(FtDocument *self);
gboolean ft_document_is_fixing(FtDocument *self);

gboolean ft_document_can_undo(FtDocument *self);
gboolean ft_document_can_redo(FtDocument *self);
void ft_document_undo(FtDocument *self);
void ft_document_redo(FtDocument *self);
gboolean ft_document_is_modified(FtDocument *self);
