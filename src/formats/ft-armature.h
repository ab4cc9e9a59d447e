/* A clip as the tree of nodes that an engine's formats hold, with Y up. */
#pragma once

#include "ft-clip.h"

typedef struct {
  char *name;
  int parent; /* FT_NO_NODE at the top. */
  FtPlacing rest;
  gboolean is_bone;
  gboolean is_keyed[3]; /* By FtChannelKind: whether the clip takes it from its rest. */

  /*< private >*/
  FtPin pin;
} FtArmatureNode;

typedef struct {
  FtClip *clip;
  int n_nodes;
  FtArmatureNode *nodes;

  /* Only for a model's. */
  int *by_model_node;  /* FT_NO_NODE for one that is left out. */
  FtAffine from_model; /* From its world to the armature's. */
  double growth;       /* How much longer things are in each node's frame than in the model's. */

  /*< private >*/
  FtAffine from_clip;
  double scale;
} FtArmature;

/* The clip's joints, then its tips, resting in the local pose `stance`. `unit` is in metres. */
FtArmature *ft_armature_new_plain(FtClip *clip, const FtTransform *stance, double unit);

/* The bones of the clip's model and the nodes above them, with their own names, axes and scales, in
 * its bind pose. */
FtArmature *ft_armature_new_for_model(FtClip *clip, double unit);

/* All the nodes of the clip's model, as they are stored. Only those at the top are changed, to
 * bring the whole to the clip's size in metres. */
FtArmature *ft_armature_new_for_document(FtClip *clip);

/* Another clip on the same nodes, as far as it has joints of their names. */
FtArmature *ft_armature_new_like(const FtArmature *other, FtClip *clip);
void ft_armature_free(FtArmature *self);

/* Each node's local transform in the k-th motion frame. */
void ft_armature_read(const FtArmature *self, int k, FtPlacing *local);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtArmature, ft_armature_free)
