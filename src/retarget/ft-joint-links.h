/* Which joints of a source rig turn each joint of a target rig. */
#pragma once

#include "ft-roles.h"

typedef struct {
  /* The joint turns as these two do, blended by `t`. FT_NO_JOINT leaves it at rest. */
  int from, to;
  double t;
  FtBone aimed; /* The long bone whose direction it then takes exactly, or FT_NO_BONE. */
} FtJointLink;

typedef struct {
  const FtSkeleton *skeleton;
  const FtRoles *roles;
  const FtTransform *local; /* Any pose; it gives the bones' lengths. */
} FtLinkEnd;

/* One for each joint of the target; free them with g_free(). `trunk` follows the source's hips. */
FtJointLink *ft_joint_links_by_bones(const FtLinkEnd *source, const FtLinkEnd *target, int trunk);

/* Joint for joint if the two are one rig, whatever their sizes; else NULL. */
FtJointLink *ft_joint_links_for_same_rig(const FtLinkEnd *source, const FtLinkEnd *target);
