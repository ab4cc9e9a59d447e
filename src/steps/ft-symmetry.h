/* How a rig is its own mirror image, whatever its rest pose and its bones' axes.
 *
 * A reflection is held as a quaternion q, and takes v to −(q·v). A half turn about X is then the
 * reflection that flips X. */
#pragma once

#include "ft-clip.h"

typedef struct {
  int twin;    /* As ft_twins_find() gives it. */
  FtQuat flip; /* From the joint's own frame to its twin's. */
} FtImage;

typedef struct {
  FtAxis across; /* The axis of the world that a mirror flips. */
  FtQuat flip;   /* That reflection. */
  gboolean has_twins;
  double misfit; /* The most, in radians, by which a bone's image misses its twin. */
  FtImage images[];
} FtSymmetry;

/* With `fits_bones`, twins that were drawn a little unlike each other are turned to make up for it.
 * It looks at a bounded number of frames. Free it with g_free(). */
FtSymmetry *ft_symmetry_new(const FtClip *clip, gboolean fits_bones);

/* That of the frame which a joint hangs in: its parent's, or the world's. */
static inline FtQuat
ft_symmetry_get_flip_above(const FtSymmetry *self, const FtSkeleton *skeleton, int joint)
{
  int parent = skeleton->joints[joint].parent;

  return parent != FT_NO_JOINT ? self->images[parent].flip : self->flip;
}

static inline FtVec3
ft_flip_apply(FtQuat flip, FtVec3 v)
{
  return ft_vec3_scale(ft_quat_rotate(flip, v), -1);
}
