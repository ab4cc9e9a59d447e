/* How much room a figure needs over a whole clip, judged from a few of its frames. */
#pragma once

#include "ft-stage.h"

#define FT_N_BEARINGS 16

/* In metres on the stage. */
typedef struct {
  double bottom, top;
  double reach[FT_N_BEARINGS]; /* From the hips, seen from above. */
  double size;                 /* Of the figure itself. */
  double facing;               /* Radians from +Z towards +X. */
} FtFraming;

FtFraming ft_framing_measure(const FtStage *stage);

/* With room for a second figure, whose stage lies at `place` on the first's. */
FtFraming ft_framing_add_companion(const FtFraming *self, const FtStage *stage,
                                   const FtStage *other, FtTransform place);

/* With room for one more frame, which may be like none of those few: a glitch, a leap or the
 * reference pose. */
FtFraming ft_framing_include(const FtFraming *self, const FtStage *stage, double frame);
FtFraming ft_framing_mix(const FtFraming *from, const FtFraming *to, double t);

/* How far the figure ever gets from its hips on a bearing, which counts like `facing`. */
double ft_framing_get_reach(const FtFraming *self, double bearing);

/* Where a camera that follows the figure looks: the hips, without the sway of each step. */
FtVec3 ft_framing_follow(const FtStage *stage, double frame);

/* How far the figure goes over the floor from its first frame to its last. */
FtVec3 ft_framing_get_travel(const FtStage *stage);

/* Past its ends a cycle goes round again, and any other clip holds still. Returns the travel to add
 * to the pose. */
FtVec3 ft_framing_read_pose(const FtStage *stage, double frame, FtTransform *pose);
