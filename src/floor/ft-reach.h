/* What gives way when a foot is held further off than its leg goes without a pop of the knee: the
 * hips dip, the heel lifts, and only then does the foot slide. */
#pragma once

#include "ft-legs.h"

/* 1 for a leg that stands under its hip; 0 for one that crouches, sits or lies. */
double ft_reach_get_stance(const FtLeg *leg, double length);

/* How far the hips should come down for a foot to make `move`. */
double ft_reach_find_dip(const FtLegs *legs, FtSide side, int k, FtVec3 move);

/* Where the ankle goes in each frame, for as much of its move as it can make. */
void ft_reach_for(const FtLegs *legs, FtSide side, const FtVec3 *moves, const double *hip_lifts,
                  FtTransform *ankles);
