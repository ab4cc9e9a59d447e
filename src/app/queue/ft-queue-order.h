/* The order of the queue's rows: as they were added, or by a measure with the worst first. The
 * window's action "sort" has the measure's key for its state, or "" for none. */
#pragma once

#include "ft-queue-item.h"

#include <gtk/gtk.h>

/* Adds that action to `window`, and its menu to `button`. The sorter is for `list`, whose rows it
 * also makes. It is the caller's to tell it when more of them are done. */
GtkSorter *ft_queue_order_new(GActionMap *window, GtkMenuButton *button, GtkListView *list);
