#include "ft-memory.h"

#include "ft-error.h"

#include <glib/gi18n.h>

gpointer
ft_allocate(gsize n_items, gsize item_size, GError **error)
{
  gpointer block = g_try_malloc0_n(MAX(n_items, 1), item_size);

  if (block == NULL)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT, _("there is not enough memory"));
  return block;
}
