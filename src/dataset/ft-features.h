/* The arrays that a dataset holds for one clip. */
#pragma once

#include "ft-dataset-clip.h"
#include "ft-moments.h"
#include "ft-store.h"

#define FT_MAX_FEATURES 6

typedef struct {
  FtArray arrays[FT_MAX_FEATURES];
  int n_arrays;
  FtMoments motion;    /* Of the root's position, then the rotations. */
  FtMoments positions; /* Empty without them. */
} FtFeatures;

/* `feet` is NULL for no contacts. Messages do not name the file. */
FtFeatures *ft_features_new(const FtDatasetClip *clip, const FtDatasetOptions *options,
                            const GArray *feet, GCancellable *cancellable, GError **error);
void ft_features_free(FtFeatures *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFeatures, ft_features_free)
