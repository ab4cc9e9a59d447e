/* pybvh's foot contacts: a foot is down while it is both slow and near the floor. */
#pragma once

#include "ft-feet.h"

/* Where a clip's feet go, in the world. */
typedef struct {
  const FtDatasetClip *clip;
  const GArray *feet;
  const FtVec3 *places; /* By frame, then by foot. */
  const FtVec3 *roots;  /* By frame; their origin does not matter. */
} FtFootPaths;

/* The feet's mean distance from the root in the rest pose; 1 if that is 0. */
double ft_foot_paths_get_leg_length(const FtFootPaths *self);

/* `flags` are by frame, then by foot. Messages do not name the file. */
gboolean ft_foot_paths_flag_contacts(const FtFootPaths *self, double *flags, GError **error);
