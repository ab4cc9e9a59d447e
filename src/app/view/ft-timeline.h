/* The whole source from left to right: its graph, the trim's two handles and the playhead. */
#pragma once

#include "ft-workspace.h"

#define FT_TYPE_TIMELINE (ft_timeline_get_type())
G_DECLARE_FINAL_TYPE(FtTimeline, ft_timeline, FT, TIMELINE, GtkWidget)

void ft_timeline_attach(FtTimeline *self, FtWorkspace *workspace);
