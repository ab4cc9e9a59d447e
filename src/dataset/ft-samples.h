/* What one input adds to a dataset: its clip, and perhaps the mirror image. This is the workers'
 * part, and no message here names the input. */
#pragma once

#include "ft-audit.h"
#include "ft-features.h"
#include "ft-inputs.h"
#include "ft-result.h"

typedef struct {
  FtDatasetClip *clip; /* NULL once there are features. */
  FtAuditEntry entry;
  FtFeatures *features; /* NULL until ft_samples_extract(). */
} FtSample;

typedef struct {
  FtSample items[2];
  int n_items;
  guint skeleton; /* See ft_node_tree_hash(). */
} FtSamples;

/* The first clip, which all the others must fit. */
typedef struct {
  const char *source;
  FtDatasetClip *clip; /* Harmonised. */
  GArray *feet;        /* NULL without contacts. */
} FtExemplar;

FtSamples *ft_samples_new(const FtInput *input, const FtResult *result,
                          const FtDatasetOptions *options, FtWarnings *warnings,
                          GCancellable *cancellable, GError **error);
void ft_samples_free(FtSamples *self);

gboolean ft_samples_extract(FtSamples *self, const FtExemplar *exemplar,
                            const FtDatasetOptions *options, GCancellable *cancellable,
                            GError **error);

/* For one that has only its source and its clip, not yet harmonised. */
gboolean ft_exemplar_prepare(FtExemplar *self, const FtDatasetOptions *options, GError **error);
void ft_exemplar_clear(FtExemplar *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSamples, ft_samples_free)
