/* Two-bone inverse kinematics, for an arm or a leg. Only rotations change, so no bone stretches. */
#pragma once

#include "ft-roles.h"

/* A limb as it is posed, in any one space: the file's world, or a stage. */
typedef struct {
  FtTransform upper, middle, end;
  /* The unit axis about which a positive turn bends the middle joint. A bent limb shows its own, so
   * this matters only near straight. */
  FtVec3 hinge;
} FtIkLimb;

/* Turns the joints of `limb` in `row`, which `posed` shows, so that its end takes the place and
 * orientation of `goal`, or comes as near as it can. Values are not rounded. */
void ft_ik_reach(const FtSkeleton *skeleton, FtLimb limb, const FtIkLimb *posed, FtTransform goal,
                 double *row);

/* Gives a joint of `row`, which is posed at `world`, a turn of the posed space. Returns as much of
 * it as the joint's channels allow. */
FtQuat ft_ik_turn(const FtSkeleton *skeleton, double *row, int joint, FtQuat world, FtQuat turn);

/* How far to reach instead of `distance`. The last of a limb's length takes a great turn of its
 * middle joint, which pops; this gives way smoothly before then. */
double ft_ik_soften(const FtIkLimb *posed, double distance);

/* The furthest distance that ft_ik_soften() leaves as it is. */
double ft_ik_get_easy_reach(const FtIkLimb *posed);
