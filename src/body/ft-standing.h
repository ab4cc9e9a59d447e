/* A pose in which any rig, human or not, stands on the floor: one to bind a skin in, or to find
 * left and right by. The pose with every angle at zero often will not do, as many rigs lay all
 * their bones along X. Two rigs' standing poses need not match; for that, see ft-calibration.h. */
#pragma once

#include "ft-clip.h"

/* Fills a local pose, in the clip's units and axes, whose flesh rests on the floor over the origin.
 * A person is upright and faces the way that ft_up_get_turn_to_y() takes to +Z: in the zero pose
 * if that is a stance, else in a T-pose. It looks at a bounded number of frames. */
void ft_standing_pose_find(const FtClip *clip, FtTransform *local);
