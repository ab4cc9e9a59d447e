/* The arrays that a dataset holds for one clip. */
#pragma once

#include "ft-dataset-clip.h"
#include "ft-moments.h"
#include "ft-store.h"

#define FT_MAX_FEATURES 6

typedef struct {
  FtArray arrays[FT_MAX_FEATURES]; /* Any contacts come first. */
  int n_arrays;
  FtMoments motion;             /* Of the root's position, then the rotations. */
  FtMoments positions;          /* Empty without them. */
  gboolean has_engine_contacts; /* See ft-lost-feet.h. */
} FtFeatures;

/* `feet` is NULL for no contacts. `original` is NULL unless the clip is its mirror image. Messages
 * do not name the file. */
FtFeatures *ft_features_new(const FtDatasetClip *clip, const FtDatasetOptions *options,
                            const GArray *feet, const FtFeatures *original,
                            GCancellable *cancellable, GError **error);
void ft_features_free(FtFeatures *self);

/* To single precision. It can then be no `original`. */
void ft_features_narrow(FtFeatures *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFeatures, ft_features_free)
