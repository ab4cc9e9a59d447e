/* What shows how a figure meets the ground: steps, footmarks, the measuring line and the ruler. */
#pragma once

#include "ft-scene.h"

/* `pose` is the figure's. */
void ft_scene_add_floor_guides(FtScene *scene, const FtShot *shot, const FtTransform *pose);
