/* pybvh's foot contacts: a foot is down while it is both slow and near the floor. */
#pragma once

#include "ft-dataset-clip.h"

/* The nodes called `names`, or those that look like feet if that is NULL. An array of int. */
GArray *ft_feet_find(const FtDatasetClip *clip, char **names, GError **error);

/* `places` and `flags` are by frame, then by foot. Messages do not name the file. */
gboolean ft_feet_flag_contacts(const FtDatasetClip *clip, const GArray *feet, const FtVec3 *places,
                               double *flags, GError **error);
