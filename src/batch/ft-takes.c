#include "ft-takes.h"

#include "ft-error.h"
#include "ft-names.h"
#include "ft-npy.h"
#include "ft-readers.h"
#include "ft-system.h"

#include <glib/gi18n.h>
#include <string.h>

#define ENDING ".npy"

struct FtTakes {
  int n_takes;
  char *name;
  GMutex lock;
  FtAsset *asset;
  int n_waiting;
};

gboolean
ft_input_is_array(const FtInput *input)
{
  const char *ending = strrchr(input->place, '.');

  return input->error == NULL && ending != NULL && g_ascii_strcasecmp(ending, ENDING) == 0;
}

int
ft_takes_count(const FtInput *input, GCancellable *cancellable)
{
  /* A pipe can be read only once. */
  if (g_file_query_file_type(input->file, 0, cancellable) != G_FILE_TYPE_REGULAR)
    return 1;

  g_autoptr(GFileInputStream) stream = ft_system_read(input->file, cancellable, NULL);

  return stream != NULL ? ft_npy_count_takes(G_INPUT_STREAM(stream), cancellable) : 1;
}

void
ft_takes_list(const FtInput *input, int n_takes, GPtrArray *inputs)
{
  FtTakes *self = g_atomic_rc_box_new0(FtTakes);
  int n_digits = (int)log10(n_takes) + 1;
  int stem = (int)(strlen(input->place) - strlen(ENDING));

  self->n_takes = n_takes;
  self->name = g_strdup(input->name);
  g_mutex_init(&self->lock);
  for (int take = 0; take < n_takes; take++) {
    g_autofree char *name = g_strdup_printf("%s (%d)", input->name, take + 1);
    FtInput *one = ft_input_new(input->file, name);

    one->place = g_strdup_printf("%.*s_%0*d" ENDING, stem, input->place, n_digits, take + 1);
    one->id = g_strdup(input->id);
    one->cut = ft_name_after_file(one->place);
    one->takes = g_atomic_rc_box_acquire(self);
    one->take = take;
    g_ptr_array_add(inputs, one);
  }
  ft_takes_unref(self);
}

static FtAsset *
borrow(FtTakes *self, GFile *file, FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  if (self->asset == NULL) {
    self->asset = ft_asset_load(file, self->name, warnings, cancellable, error);
    self->n_waiting = self->n_takes;
  }
  if (self->asset == NULL || --self->n_waiting == 0)
    return g_steal_pointer(&self->asset);
  return g_atomic_rc_box_acquire(self->asset);
}

FtClip *
ft_takes_load(const FtInput *input, FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtAsset) asset = borrow(input->takes, input->file, warnings, cancellable, error);
  g_autoptr(FtWarnings) own = ft_warnings_new();
  FtClip *clip = NULL;

  if (asset == NULL)
    return NULL;
  if ((int)asset->takes->len == input->takes->n_takes)
    clip = ft_asset_new_clip(asset, input->take, own, cancellable, error);
  else
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                        _("the file has changed since it was listed"));
  g_prefix_error(error, "%s: ", input->name);
  ft_warnings_extend(warnings, own, input->name);
  return clip;
}

static void
clear(gpointer data)
{
  FtTakes *self = data;

  g_free(self->name);
  g_mutex_clear(&self->lock);
  g_clear_pointer(&self->asset, ft_asset_unref);
}

void
ft_takes_unref(FtTakes *self)
{
  g_atomic_rc_box_release_full(self, clear);
}
