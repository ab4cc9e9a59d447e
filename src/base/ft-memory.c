#include "ft-memory.h"

#include "ft-error.h"

#include <glib/gi18n.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#define HUGE_PAGE_BYTES ((gsize)2 << 20)

gpointer
ft_allocate(gsize n_items, gsize item_size, GError **error)
{
  gpointer block = g_try_malloc0_n(MAX(n_items, 1), item_size);

  if (block == NULL)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT, _("there is not enough memory"));
  return block;
}

gpointer
ft_ask_for_huge_pages(gpointer block, gsize n_bytes)
{
#ifdef MADV_HUGEPAGE
  /* All of the block's pages: advice for a part would make realloc() copy it. */
  gsize lead = (guintptr)block % sysconf(_SC_PAGESIZE);

  if (n_bytes > HUGE_PAGE_BYTES)
    madvise((char *)block - lead, lead + n_bytes, MADV_HUGEPAGE);
#endif
  return block;
}
