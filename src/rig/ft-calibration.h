/* What retargeting must know of a human rig. Its zero pose may be a T, an A or a heap of bones
 * along one axis, so this finds the rotations that bring it to a T-pose that all rigs share: Y up,
 * facing +Z, limbs straight, palms down and feet flat. A joint's turn away from that means the same
 * on any rig. For a pose that need only look right, see ft-standing.h. */
#pragma once

#include "ft-clip.h"

typedef struct {
  FtQuat *t_pose; /* Each joint's world rotation. */
  /* A local pose that stands upright in the file's axes: the rig's own if it has one, else the T.
   */
  FtTransform *rest;
  FtQuat facing; /* The turn about Y from +Z to the way that `rest` faces, once Y is up. */
  int trunk;     /* The joint that turns the whole body. */
  FtVec3 directions[FT_N_BONES]; /* Of each long bone, in its joint's frame; else zero. */
} FtCalibration;

/* NULL unless the roles have hips, and both legs or else both arms and a trunk. It looks at a
 * bounded number of frames, however long the clip. */
FtCalibration *ft_calibration_new(const FtClip *clip, const FtRoles *roles);
void ft_calibration_free(FtCalibration *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtCalibration, ft_calibration_free)
