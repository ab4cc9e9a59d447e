/* Making and changing a document's cuts. Each is one undo step. Frames are the source's. */
#pragma once

#include "ft-document.h"

/* The frames that a recipe of this document keeps, within those that there are. */
FtRun ft_document_get_kept(FtDocument *self, const FtRecipe *recipe);

/* Those that the current recipe shows: the kept ones, and the joined clips' after them. */
FtRun ft_document_get_shown(FtDocument *self);

/* Has it keep these instead. */
void ft_document_keep(FtDocument *self, FtRecipe **recipe, FtRun frames);

FtRun ft_document_get_cut_frames(FtDocument *self, int cut);

/* Of these frames; with NULL, of the trim and the loop that are shown. */
void ft_document_add_cut(FtDocument *self, const FtRun *frames);
void ft_document_add_pose(FtDocument *self, int frame);

/* These two are about the current one. With `continues`, the name is part of the step that made it.
 */
gboolean ft_document_rename_cut(FtDocument *self, const char *name, gboolean continues,
                                GError **error);
void ft_document_remove_cut(FtDocument *self);

/* How many uploads to Second Life the result would take. */
int ft_document_count_parts(FtDocument *self);

/* Makes a cut of each, in place of any current one. */
void ft_document_split(FtDocument *self);
