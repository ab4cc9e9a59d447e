/* The source from left to right: a ruler, cuts, the graph with the trim, corrections and contacts.
 */
#pragma once

#include "ft-workspace.h"

#define FT_TYPE_TIMELINE (ft_timeline_get_type())
G_DECLARE_FINAL_TYPE(FtTimeline, ft_timeline, FT, TIMELINE, GtkWidget)

/* What a right click offers. */
void ft_timeline_set_menu(FtTimeline *self, GMenuModel *menu);

/* Also gives the window the timeline's actions. */
void ft_timeline_attach(FtTimeline *self, FtWorkspace *workspace);
