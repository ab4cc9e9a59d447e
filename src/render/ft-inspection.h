/* A closer look at a figure: a joint and its path, the neighbouring frames, and what lies under the
 * pointer. */
#pragma once

#include "ft-scene.h"

/* Joints are the stage's. */
void ft_scene_mark_joint(FtScene *scene, const FtActor *actor, int joint, const char *name);
void ft_scene_add_onion_skin(FtScene *scene, const FtActor *actor);

/* The joint of the clip's own at a pixel, or whose bone is there; else FT_NO_JOINT. `slack` is how
 * far off the pixel may be, as a share of the figure's height. */
int ft_scene_pick_joint(const FtScene *scene, const FtActor *actor, double x, double y,
                        double slack);

/* Whether the pixel is on the companion, and more so than on the figure. */
gboolean ft_scene_picks_companion(const FtScene *scene, const FtActor *figure,
                                  const FtCompanion *companion, double x, double y, double slack);

/* Where a point of the stage is seen: x and y are pixels, and z grows away from the eye. */
FtVec3 ft_scene_project(const FtScene *scene, FtVec3 point);

/* The moves on the stage that take a point one pixel right and one pixel down. */
void ft_scene_get_pixel_steps(const FtScene *scene, FtVec3 point, FtVec3 steps[2]);
