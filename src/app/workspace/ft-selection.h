/* What a window is working on: a joint, which is held by name so that it outlasts edits, and one
 * item of the timeline.
 *
 * Signals, none with arguments:
 *   changed  another joint, or none, is selected
 *   picked   the item, the scope or the switch for both sides has changed
 *   plotted  its curves have changed */
#pragma once

#include "ft-curves.h"
#include "ft-document.h"
#include "ft-items.h"

#define FT_TYPE_SELECTION (ft_selection_get_type())
G_DECLARE_FINAL_TYPE(FtSelection, ft_selection, FT, SELECTION, GObject)

FtSelection *ft_selection_new(FtDocument *document);

/* NULL, or a name that no joint has, selects nothing. */
void ft_selection_set(FtSelection *self, const char *name);

/* NULL and FT_NO_JOINT while nothing is selected. The index is into the result's skeleton. */
const char *ft_selection_get_name(FtSelection *self);
int ft_selection_get_joint(FtSelection *self);

/* These follow after a while. NULL while nothing is selected. */
const FtCurves *ft_selection_get_curves(FtSelection *self);

/* Where a change to a joint counts. */
typedef enum { FT_SCOPE_CLIP, FT_SCOPE_RANGE, FT_SCOPE_KEY } FtScope;

/* Picking frames, a correction or a key brings the scope with it. */
FtItem ft_selection_get_item(FtSelection *self);
void ft_selection_set_item(FtSelection *self, FtItem item);

/* FALSE unless the item is mere frames, or a correction's. */
gboolean ft_selection_get_range(FtSelection *self, FtRun *frames);

/* It is FT_SCOPE_RANGE just when there is such a range. Either of the others drops that. */
FtScope ft_selection_get_scope(FtSelection *self);
void ft_selection_set_keying(FtSelection *self, gboolean is_keying);

gboolean ft_selection_get_both_sides(FtSelection *self);
void ft_selection_set_both_sides(FtSelection *self, gboolean both_sides);
