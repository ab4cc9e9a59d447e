/* What the files of ft_retarget() share. The work is done on the stage, where both rigs are in
 * metres with Y up. */
#pragma once

#include "ft-calibration.h"
#include "ft-joint-links.h"
#include "ft-legs.h"

typedef struct {
  const FtClipInfo *info;
  FtRoles *roles; /* As the map has them. */
  FtStage *stage;
  FtCalibration *calibration; /* NULL between two clips of one rig. */
  FtTransform *local;         /* In frame 0. */
  FtTransform *pose;          /* On the stage, in the frame at hand. */
} Rig;

typedef struct {
  Rig source, target;
  FtJointLink *links;
  FtQuat turn;  /* About Y, from the source's stage to the target's. */
  double scale; /* Of distances on the stage. */
  double floor; /* The source's. */
  gboolean joins_hands;
  gboolean is_own_rig; /* The clip was made for this very character, and stands on its soles. */
  FtFoot feet[2];      /* The target's, if it has a skin. */
  double tread;        /* The height that the source mostly stands at, over its floor. */
} Retarget;

static inline FtVec3
get_bone(const Rig *rig, FtBone bone)
{
  return ft_vec3_sub(rig->pose[rig->roles->joints[bone + 1]].position,
                     rig->pose[rig->roles->joints[bone]].position);
}

/* The quarter turns that bring the source's pose to face +Z. A fighter's hips stand well to one
 * side, so chest and head have a say, and anything within 60° counts as forwards already. */
FtQuat ft_retarget_find_turn_to_front(const Rig *source);

/* Leaves the pose of `row` in the target's. With `follows`, it first sets the row's rotations. */
void ft_retarget_turn_joints(Retarget *self, double *row, gboolean follows);

/* Sets `is_own_rig`, and `feet` and `tread` where they are needed. */
void ft_retarget_study_feet(Retarget *self, FtClip *whole);

/* A capture's toes and fingers go through the floor as they please, and a skin's would prop the
 * body up. Returns the target's clearance afterwards. */
double ft_retarget_clear_floor(Retarget *self, double source_clearance, double *row);
