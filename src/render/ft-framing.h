/* How much room a figure needs over a whole clip, judged from a few of its frames. */
#pragma once

#include "ft-stage.h"

/* In metres on the stage. */
typedef struct {
  double bottom, top;
  double radius; /* About the hips, seen from above. */
  double size;   /* Of the figure itself. */
  double facing; /* Radians from +Z towards +X. */
} FtFraming;

FtFraming ft_framing_measure(const FtStage *stage);
FtFraming ft_framing_mix(const FtFraming *from, const FtFraming *to, double t);

/* Where a camera that follows the figure looks: the hips, without the sway of each step. */
FtVec3 ft_framing_follow(const FtStage *stage, double frame);
