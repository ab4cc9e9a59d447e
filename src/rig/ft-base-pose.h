/* The best evidence that a clip holds of how its rig stands: its zero pose or its reference frame,
 * if either is a standing person, and otherwise the mean of its motion. */
#pragma once

#include "ft-clip.h"

typedef struct {
  FtTransform *local;
  FtTransform *world;
  gboolean stands; /* FALSE for the mean. */
  FtVec3 up, left; /* The body's own, roughly; unit vectors in the world. */
} FtBasePose;

/* NULL if the roles have too few bones to tell up and left. */
FtBasePose *ft_base_pose_new(const FtClip *clip, const FtRoles *roles);
void ft_base_pose_free(FtBasePose *self);

/* The axis about which the limb below an upper arm or thigh bends, in that bone's frame. Zero if it
 * stays too straight to tell. */
FtVec3 ft_base_pose_observe_hinge(const FtClip *clip, const FtRoles *roles, FtBone upper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtBasePose, ft_base_pose_free)
