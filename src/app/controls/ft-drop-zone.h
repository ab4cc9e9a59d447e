/* Takes files that are dropped on its child, and says what a drop will do while one hovers. What
 * falls on a character row goes to that.
 *
 * Signals:
 *   char *describe (GListModel *files)  a short title for the hint
 *   dropped (GListModel *files) */
#pragma once

#include <adwaita.h>

#define FT_TYPE_DROP_ZONE (ft_drop_zone_get_type())
G_DECLARE_FINAL_TYPE(FtDropZone, ft_drop_zone, FT, DROP_ZONE, AdwBin)
