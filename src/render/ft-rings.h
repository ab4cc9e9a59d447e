/* Rings round a joint, one for each axis that it can be turned about. */
#pragma once

#include "ft-scene.h"

typedef struct {
  FtVec3 centre;  /* On the stage. */
  FtVec3 axes[3]; /* Of length 1, or 0 for no ring. */
} FtRings;

/* A place on a ring. */
typedef struct {
  int axis;        /* −1 for none. */
  double turns[2]; /* The radians that a pixel right and a pixel down turn it by. */
} FtRingGrip;

/* The ring of `lit`, which may be −1, stands out. */
void ft_scene_add_rings(FtScene *scene, const FtRings *rings, int lit);
FtRingGrip ft_scene_pick_ring(const FtScene *scene, const FtRings *rings, double x, double y);
gboolean ft_scene_is_on_centre(const FtScene *scene, const FtRings *rings, double x, double y);
