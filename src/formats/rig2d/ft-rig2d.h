/* A clip's major bones, flattened for cut-out characters. Immutable, and cheap to make for any
 * length of clip. The picture is in metres: x runs right from where the root starts, and y up from
 * the floor. From the side, the figure faces right. */
#pragma once

#include "ft-format.h"

#define FT_RIG2D_NO_BONE (-1)

typedef struct {
  char *name;
  int parent; /* An earlier bone, or FT_RIG2D_NO_BONE. */
  FtSide side;
  double length; /* When standing, and not foreshortened. Never 0. */
  /* It runs from `joint` to a point in the frame of `end_joint`, which may be the same joint. */
  int joint;
  int end_joint;
  FtVec3 end_offset;
} FtRig2dBone;

typedef struct {
  double x, y;
} FtVec2;

/* A bone in one frame. */
typedef struct {
  FtVec2 start, end;
  double depth; /* Of its middle, from the root towards the camera. */
  int order;    /* 0 is drawn first, at the back; no two bones share one. */
} FtRig2dSegment;

typedef struct {
  FtClip *clip;
  FtRig2dBone *bones;
  int n_bones;
  /* The picture's origin and x axis in the clip's world, once that is in metres with Y up. */
  FtVec3 origin;
  FtVec3 right;
} FtRig2d;

/* Fails for a rig with no bone of any length. */
FtRig2d *ft_rig2d_new(FtClip *clip, FtRig2dView view, GError **error);
void ft_rig2d_free(FtRig2d *self);

/* Fills one segment a bone and returns where the root is. `frame` is one of the clip's, clamped
 * to them; a clip with none gives its standing pose. */
FtVec2 ft_rig2d_project(const FtRig2d *self, int frame, FtRig2dSegment *segments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRig2d, ft_rig2d_free)
