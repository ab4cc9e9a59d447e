/* A document with a partner. One of the two avatars is chosen, and the document's recipe, edits,
 * evaluation, verdict and Fix are that one's. Its project holds both. */
#pragma once

#include "ft-document.h"

gboolean ft_document_is_on_partner(FtDocument *self);

/* That is no edit. It does nothing until there is a partner to show. */
void ft_document_choose_partner(FtDocument *self, gboolean is_partner);

/* The first avatar's, whichever is chosen. */
FtEvaluation *ft_document_get_lead(FtDocument *self);

/* Of the one that is not chosen, or NULL. */
FtEvaluation *ft_document_get_companion(FtDocument *self);
FtVerdict *ft_document_get_companion_verdict(FtDocument *self);

/* As ft_document_edit_as(), with the project's own recipe. */
void ft_document_edit_couple(FtDocument *self, const char *name, FtRecipe *recipe,
                             gboolean continues);
