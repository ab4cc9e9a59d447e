/* What a figure meets besides the floor: its seat, and its constraints. */
#pragma once

#include "ft-scene.h"

/* The avatar's seat once a verdict has placed it, or else the one that its base sits on. */
void ft_scene_add_furniture(FtScene *scene, const FtShot *shot, const FtTransform *pose);

/* A dot for each that is at work. */
void ft_scene_add_constraints(FtScene *scene, const FtActor *actor, const FtTransform *pose);
