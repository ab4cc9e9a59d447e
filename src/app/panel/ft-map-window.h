/* The table of which joint turns which bone. Each change is an edit of the document, so the result
 * plays at once. It has its own view of that, since it opens over the editor's. It closes when the
 * clip or the target goes. */
#pragma once

#include "ft-workspace.h"

#define FT_TYPE_MAP_WINDOW (ft_map_window_get_type())
G_DECLARE_FINAL_TYPE(FtMapWindow, ft_map_window, FT, MAP_WINDOW, AdwWindow)

/* The document must have a mapping; see ft_mapping_new(). */
GtkWindow *ft_map_window_new(FtWorkspace *workspace);
