/* The joint that a window is looking at. It is held by name, so that it outlasts edits.
 *
 * Signals, none with arguments:
 *   changed  another joint, or none, is selected
 *   plotted  its curves have changed */
#pragma once

#include "ft-curves.h"
#include "ft-document.h"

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
