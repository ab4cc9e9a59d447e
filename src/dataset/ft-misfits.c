#include "ft-misfits.h"

#include <glib/gi18n.h>

FtMisfits
ft_misfits_make(void)
{
  return (FtMisfits){g_ptr_array_new(),
                     g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free)};
}

void
ft_misfits_clear(FtMisfits *self)
{
  g_ptr_array_unref(self->errors);
  g_hash_table_unref(self->skeletons);
}

void
ft_misfits_count_skeleton(FtMisfits *self, const FtSamples *samples)
{
  guint *count = g_hash_table_lookup(self->skeletons, &samples->skeleton);

  if (count == NULL)
    g_hash_table_insert(self->skeletons, g_memdup2(&samples->skeleton, sizeof samples->skeleton),
                        count = g_new0(guint, 1));
  ++*count;
}

static gboolean
is_greater(gpointer skeleton, gpointer count, gpointer other_count)
{
  return *(guint *)count > *(guint *)other_count;
}

static gboolean
is_outnumbered(const FtMisfits *self, const FtExemplar *exemplar)
{
  guint *count =
      g_hash_table_lookup(self->skeletons, &(guint){ft_node_tree_hash(exemplar->clip->tree)});

  return count != NULL && g_hash_table_find(self->skeletons, is_greater, count) != NULL;
}

gboolean
ft_misfits_check(const FtMisfits *self, const FtExemplar *exemplar, const char *name,
                 GError **error)
{
  guint n = self->errors->len;

  if (n == 0)
    return TRUE;

  const GError *first = self->errors->pdata[0];
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(
      text,
      ngettext("%s: not written, because of %u file", "%s: not written, because of %u files", n),
      name, n);
  if (exemplar->clip != NULL && is_outnumbered(self, exemplar))
    g_string_append_printf(
        text,
        _("; more clips share another skeleton than that of %s, which may be the one to leave out"),
        exemplar->source);
  g_set_error_literal(error, first->domain, first->code, text->str);
  return FALSE;
}
