/* Shows one FtQueueItem: its clip, its output, and the verdict or the cause of failure. */
#pragma once

#include "ft-queue-item.h"

#include <adwaita.h>

#define FT_TYPE_QUEUE_ROW (ft_queue_row_get_type())
G_DECLARE_FINAL_TYPE(FtQueueRow, ft_queue_row, FT, QUEUE_ROW, GtkBox)

/* Makes these rows for a GtkListView. They show that measure too, unless it is NULL. */
GtkListItemFactory *ft_queue_row_new_factory(const FtMeasureName *shown);
