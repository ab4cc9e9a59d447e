/* The joints of the SMPL body, for which motion generators write positions. */
#pragma once

#include "ft-roles.h"

/* In the order of their arrays. Each right joint follows its left one, and the hands are optional.
 */
typedef enum {
  FT_SMPL_PELVIS,
  FT_SMPL_HIP,
  FT_SMPL_SPINE1 = 3,
  FT_SMPL_KNEE,
  FT_SMPL_SPINE2 = 6,
  FT_SMPL_ANKLE,
  FT_SMPL_SPINE3 = 9,
  FT_SMPL_TOE,
  FT_SMPL_NECK = 12,
  FT_SMPL_COLLAR,
  FT_SMPL_HEAD = 15,
  FT_SMPL_SHOULDER,
  FT_SMPL_ELBOW = 18,
  FT_SMPL_WRIST = 20,
  FT_SMPL_HAND = 22,
  FT_SMPL_MOST_JOINTS = 24,
} FtSmplIndex;

#define FT_SMPL_LEAST_JOINTS FT_SMPL_HAND

typedef struct {
  const char *name;
  int parent;
  /* From that, in metres, on an adult in a T-pose who has Y up and faces +Z. */
  FtVec3 offset;
  FtVec3 tip; /* Where its flesh ends if no joint follows it. */
} FtSmplJoint;

extern const FtSmplJoint ft_smpl_joints[FT_SMPL_MOST_JOINTS];

/* Whether these are its joints, by their names. A rig with fingers and a face is fitted to a skin,
 * and is not. */
gboolean ft_smpl_names_match(const FtSkeleton *skeleton);
