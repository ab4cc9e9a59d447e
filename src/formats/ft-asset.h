/* What a file holds, as its reader found it: nothing here is a guess. */
#pragma once

#include "ft-detect.h"

/* An animation in a source file. */
typedef struct {
  char *name;   /* NULL in a format that has no names. */
  FtClip *rows; /* Of its info, only the skeleton, the frames and their time are set. */
} FtTake;

typedef struct {
  FtSkeleton *skeleton;
  GArray *takes;    /* FtTakes; a reader gives at least one, if only with no frames. */
  GPtrArray *skins; /* NULL in a file without any. */
  FtStated stated;
  GBytes *upload_settings; /* Or NULL; see ft_sl_animation_of(). */
} FtAsset;

FtAsset *ft_asset_new(FtSkeleton *skeleton);
void ft_asset_free(FtAsset *self);

/* `rows` must have the asset's skeleton. */
void ft_asset_add_take(FtAsset *self, const char *name, FtClip *rows);

/* A take as a clip, with all that the file does not state detected. */
FtClip *ft_asset_new_clip(const FtAsset *self, guint take);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtAsset, ft_asset_free)
