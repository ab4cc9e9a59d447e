/* An exporter may blend from the T-pose into the motion, or out to it, over a frame or a few. That
 * can be slow enough for a body, but no motion starts or ends so. */
#pragma once

#include "ft-beat.h"

/* How many beats at the start, or at the end, are a T-pose or on the way from it. */
int ft_lead_in_count_beats(const FtClip *clip, const FtBeats *beats, gboolean at_end);
