/* For blocks that grow with frames × joints. A clip within the limits can still be too much for
 * the computer, and g_malloc() would end the program. */
#pragma once

#include <glib.h>

/* Zeroed; free it with g_free(). NULL, with FT_ERROR_LIMIT, if there is not enough memory. */
gpointer ft_allocate(gsize n_items, gsize item_size, GError **error);

/* For a large block that is about to be filled: touching fresh memory 4 KiB at a time costs about
 * as much as working out the numbers that go in it. Returns `block`. */
gpointer ft_ask_for_huge_pages(gpointer block, gsize n_bytes);

/* g_new0() for an array with an item for each frame, which may be worth huge pages. */
#define ft_new_long(type, n) ((type *)ft_ask_for_huge_pages(g_new0(type, n), sizeof(type) * (n)))
