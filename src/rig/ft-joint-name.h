/* What a joint's name says about it, across the naming habits of capture and rigging tools. */
#pragma once

#include "ft-roles.h"

typedef enum {
  FT_MEANS_NOTHING,
  FT_MEANS_HIP,
  FT_MEANS_NECK,
  FT_MEANS_HEAD,
  FT_MEANS_COLLAR,
  FT_MEANS_SHOULDER, /* A collar in some rigs and an upper arm in others. */
  FT_MEANS_UPPER_ARM,
  FT_MEANS_ELBOW,
  FT_MEANS_WRIST,
  FT_MEANS_THIGH,
  FT_MEANS_KNEE,
  FT_MEANS_ANKLE,
  FT_MEANS_TOE,
  FT_MEANS_FINGER,
  FT_MEANS_FACE,
  FT_MEANS_TAIL,
  FT_MEANS_APPENDAGE,
  FT_MEANS_PROP,
} FtMeaning;

typedef struct {
  FtMeaning meaning;
  FtSide side;
} FtJointName;

FtJointName ft_joint_name_read(const char *name);

/* The name's length without the random tag that some exporters add, as in "L_Toe1__zUA". */
gsize ft_joint_name_get_length(const char *name);
