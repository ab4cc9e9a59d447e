/* The source beside the result, for comparison. The camera takes no notice of it. */
#pragma once

#include "ft-scene.h"

/* Whether there is anything to compare: another size or pose, wherever each stands. It looks at a
 * bounded number of frames. */
gboolean ft_ghost_differs(const FtResult *result, const FtStage *figure, const FtStage *ghost);

/* `spot` is on the floor under the figure. */
void ft_scene_add_ghost(FtScene *scene, const FtShot *shot, FtVec3 spot);

/* A clip that is joined on has no counterpart in the source. */
static inline gboolean
ft_ghost_has_frame(const FtResult *result, double source_frame)
{
  return result->splice.n_clips == 0 || source_frame < result->splice.clips[0].start;
}
