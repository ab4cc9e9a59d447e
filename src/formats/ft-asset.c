#include "ft-asset.h"

#include "ft-sl-skeleton.h"

static void
clear_take(gpointer data)
{
  FtTake *take = data;

  g_free(take->name);
  ft_clip_unref(take->rows);
}

FtAsset *
ft_asset_new(FtSkeleton *skeleton)
{
  FtAsset *self = g_new0(FtAsset, 1);

  self->skeleton = ft_skeleton_ref(skeleton);
  self->takes = g_array_new(FALSE, FALSE, sizeof(FtTake));
  g_array_set_clear_func(self->takes, clear_take);
  return self;
}

void
ft_asset_free(FtAsset *self)
{
  ft_skeleton_unref(self->skeleton);
  g_array_unref(self->takes);
  g_clear_pointer(&self->skins, g_ptr_array_unref);
  g_clear_pointer(&self->upload_settings, g_bytes_unref);
  g_free(self);
}

void
ft_asset_add_take(FtAsset *self, const char *name, FtClip *rows)
{
  g_return_if_fail(ft_clip_get_info(rows)->skeleton == self->skeleton);

  g_array_append_vals(self->takes, &(FtTake){g_strdup(name), ft_clip_ref(rows)}, 1);
}

FtClip *
ft_asset_new_clip(const FtAsset *self, guint take)
{
  g_return_val_if_fail(take < self->takes->len, NULL);

  FtClip *rows = g_array_index(self->takes, FtTake, take).rows;
  g_autoptr(FtClip) detected =
      ft_clip_detect(rows, &self->stated, ft_sl_names_match(self->skeleton));
  FtClipInfo info = *ft_clip_get_info(detected);

  info.second_life = self->upload_settings;
  return ft_clip_new_view(rows, &info, NULL, NULL, 0);
}
