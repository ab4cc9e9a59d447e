/* The nodes that a dataset has foot contacts for. */
#pragma once

#include "ft-dataset-clip.h"

typedef struct {
  int node;
  int twin; /* The foot that a mirror puts in its place, or FT_NO_NODE if that is not listed. */
} FtDatasetFoot;

/* Of FtDatasetFoot: the nodes called `names`, or those that look like feet if that is NULL. */
GArray *ft_feet_find(const FtDatasetClip *clip, char **names, GError **error);

static inline int
ft_feet_get_node(const GArray *feet, guint foot)
{
  return g_array_index(feet, FtDatasetFoot, foot).node;
}

gboolean ft_feet_have_twins(const GArray *feet);

/* The leg at or below whose ankle a node is; FT_CENTRE for neither. */
FtSide ft_dataset_clip_get_foot_side(const FtDatasetClip *self, int node);
