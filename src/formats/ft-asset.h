/* What a file holds, as its reader found it: nothing here is a guess. Immutable once shared. */
#pragma once

#include "ft-detect.h"
#include "ft-warnings.h"

#include <gio/gio.h>

typedef struct FtAsset FtAsset;
typedef struct FtReading FtReading;
typedef struct FtPlayer FtPlayer;

/* An animation in a source file. */
typedef struct {
  char *name; /* UTF-8; empty where it has none. */
  double duration;
  FtClip *rows;         /* Of its info, only the skeleton, the frames and their time are set. */
  gconstpointer handle; /* In place of rows, what the asset's `play` knows it by. */
} FtTake;

/* Makes a take's rows, and adds to `stated` what the take shows. No message names the file. */
typedef FtClip *FtSampleFunc(FtAsset *asset, int take, FtStated *stated, FtWarnings *warnings,
                             GCancellable *cancellable, GError **error);

struct FtAsset {
  GArray *takes; /* FtTakes. Only a model may have none. */
  FtStated stated;
  GBytes *upload_settings; /* Or NULL; see ft_sl_animation_of(). */
  GFile *file;             /* NULL for a stream. */
  const char *saves_as;    /* See FtReader. */

  /* For a file whose takes are curves or positions, and become rows only when they are chosen. */
  FtSampleFunc *sample;
  gpointer curves;
  GDestroyNotify free_curves;
  FtWarnings *remarks; /* On the clip that it was loaded as, for the step that uses that. */

  /* For such a file with a model, whose stated joints are nodes. */
  FtModel *model;
  FtPlayer *(*play)(gconstpointer curves, const FtTake *take, FtReading *reading);
  gsize n_bytes; /* Of the file and those that it links to. */
};

FtAsset *ft_asset_new(void);
void ft_asset_unref(FtAsset *self);

/* For a format with one take and no model. */
FtAsset *ft_asset_new_for_rows(FtClip *rows);

void ft_asset_add_take(FtAsset *self, const char *name, double duration, gconstpointer handle);

static inline const FtTake *
ft_asset_get_take(const FtAsset *self, int take)
{
  return &g_array_index(self->takes, FtTake, take);
}

/* In place of a take: the model at rest, in no frames. */
#define FT_REST_POSE (-1)

/* A take as a clip, with all that the file does not state detected. Take 0 of a model that has none
 * is its stored pose. Only one that is sampled can fail, or needs `warnings`; no message names the
 * file. */
FtClip *ft_asset_new_clip(FtAsset *self, int take, FtWarnings *warnings, GCancellable *cancellable,
                          GError **error);

/* The file that a clip was sampled from; else NULL. */
FtAsset *ft_asset_of(const FtClip *clip);

/* The take of the clip's file that has this name, or this number counting from 1; else −1. */
int ft_clip_find_take(const FtClip *clip, const char *choice, GError **error);

/* What that takes for this take: its name, or its number if the name would not do. */
char *ft_asset_spell_take(const FtAsset *self, int take);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtAsset, ft_asset_unref)
