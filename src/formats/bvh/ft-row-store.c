#include "ft-row-store.h"

#include "ft-memory.h"

#define HUGE_PAGE_BYTES ((gsize)2 << 20)
#define MALLOC_OVERHEAD 64
/* Windows copies a block to grow it. So the expected rows get room at once, when enough have come
 * to bear the number out. */
#define MOST_TRUSTED_GROWTH 32

static gsize
measure(const FtRowStore *self, int n_rows)
{
  return sizeof(double) * self->n_columns * n_rows;
}

static gboolean
grow(FtRowStore *self, gsize n_needed)
{
  gsize n_expected = measure(self, self->n_expected);
  gboolean is_likely = n_needed <= n_expected && n_expected <= MOST_TRUSTED_GROWTH * n_needed;
  gsize n_bytes = is_likely ? n_expected : n_needed + n_needed / 2;
  gboolean is_large = n_bytes > HUGE_PAGE_BYTES;

  /* Linux aligns a mapping for huge pages only if it is a whole number of them. */
  if (is_large)
    n_bytes += HUGE_PAGE_BYTES - n_bytes % HUGE_PAGE_BYTES - MALLOC_OVERHEAD;

  double *values = g_try_realloc(self->values, n_bytes);

  if (values == NULL)
    return FALSE;
  if (is_large)
    ft_ask_for_huge_pages(values, n_bytes);
  self->values = values;
  self->n_bytes = n_bytes;
  return TRUE;
}

double *
ft_row_store_reserve(FtRowStore *self, int n_more)
{
  gsize n_needed = measure(self, self->n_rows + n_more);

  if (n_needed > self->n_bytes && !grow(self, n_needed))
    return NULL;
  return self->values + (gsize)self->n_rows * self->n_columns;
}

double *
ft_row_store_finish(FtRowStore *self)
{
  return g_realloc(g_steal_pointer(&self->values), measure(self, self->n_rows));
}
