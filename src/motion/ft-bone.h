/* The bones of a human body. Two rigs that share no names still share these. */
#pragma once

#include <glib.h>

#define FT_N_FINGERS 5
#define FT_FINGER_BONES 3

typedef enum { FT_LEFT, FT_RIGHT, FT_CENTRE } FtSide;

/* From the collar on these are the left side's; ft_bone_on_side() gives the right's. */
typedef enum {
  FT_NO_BONE = -1,
  FT_BONE_PELVIS, /* Where the legs meet. Map files call it hips. */
  FT_BONE_SPINE,  /* The lowest of however many lead to the chest. */
  FT_BONE_CHEST,
  FT_BONE_NECK, /* The lowest of however many lead to the head. */
  FT_BONE_HEAD,
  FT_BONE_COLLAR,
  FT_BONE_UPPER_ARM,
  FT_BONE_FOREARM,
  FT_BONE_HAND,
  FT_BONE_THIGH,
  FT_BONE_SHIN,
  FT_BONE_FOOT,
  FT_BONE_TOES,
  FT_BONE_THUMB, /* Each finger has three, from the palm outwards. */
  FT_BONE_INDEX = FT_BONE_THUMB + FT_FINGER_BONES,
  FT_BONE_MIDDLE = FT_BONE_INDEX + FT_FINGER_BONES,
  FT_BONE_RING = FT_BONE_MIDDLE + FT_FINGER_BONES,
  FT_BONE_LITTLE = FT_BONE_RING + FT_FINGER_BONES,
  FT_BONE_RIGHT_COLLAR = FT_BONE_LITTLE + FT_FINGER_BONES,
  FT_N_BONES = 2 * FT_BONE_RIGHT_COLLAR - FT_BONE_COLLAR,
} FtBone;

/* A bone of the trunk is the same on either side. */
FtBone ft_bone_on_side(FtBone bone, FtSide side);
FtSide ft_bone_get_side(FtBone bone);

/* The bone at whose joint a long bone of a limb or finger ends; FT_NO_BONE for any other. */
FtBone ft_bone_get_next(FtBone bone);

/* As in a map file: "left-upper-arm", "right-index-2". */
char *ft_bone_get_key(FtBone bone);
