#include "ft-store.h"

#include "ft-error.h"

#include <glib/gi18n.h>
#include <string.h>

const FtStoreFormat *
ft_store_format_for_name(const char *name, GError **error)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);
  const char *cause = _("a dataset’s name must end in .npz, .hdf5 or .h5");

  if (g_str_has_suffix(lower, ".npz"))
    return &ft_npz_format;
  if (g_str_has_suffix(lower, ".hdf5") || g_str_has_suffix(lower, ".h5")) {
#ifdef HAVE_HDF5
    return &ft_hdf5_format;
#else
    cause = _("this build has no HDF5; write .npz, or build with -Dhdf5=enabled");
#endif
  }
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, "%s: %s", name, cause);
  return NULL;
}

gsize
ft_array_get_length(const FtArray *self)
{
  gsize length = 1;

  for (int i = 0; i < self->rank; i++)
    length *= self->shape[i];
  return length;
}

void
ft_array_narrow(FtArray *self)
{
  gsize length = ft_array_get_length(self);

  for (gsize i = 0; i < length; i++) {
    float value = (float)((const double *)self->data)[i];

    memcpy((char *)self->data + i * sizeof value, &value, sizeof value);
  }
  self->element = FT_FLOAT32;
}
