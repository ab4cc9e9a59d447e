/* Sets the ground that a verdict found under the figure in a picture. The verdict may lag behind
 * an edit, so what it measured is moved and scaled to where the figure is now. */
#pragma once

#include "ft-scene.h"

typedef struct {
  const FtAnalysis *analysis;
  double frame;       /* Of the analysed clip. */
  double growth;      /* The figure's size over the analysed one's. */
  FtVec3 shift;       /* Level, and after the growth. */
  double base;        /* The height, on the figure's stage, that its lowest point is judged by. */
  const FtGround *on; /* What the feet tread on, which is the tilted floor if there is one. */
  GArray *blocks;     /* Of FtBlock. */
} FtTerrain;

/* `shot` has a verdict with frames, and `pose` is its figure's. */
FtTerrain ft_terrain_find(const FtShot *shot, const FtTransform *pose);
void ft_terrain_clear(FtTerrain *self);

/* Where on the figure's stage a point of the analysed ground is drawn. */
FtVec3 ft_terrain_lay(const FtTerrain *self, FtVec3 point);

/* The analysis's `ground` or `tilt` around the figure, as a plane of the scene. */
void ft_terrain_get_plane(const FtTerrain *self, const FtGround *ground, const FtScene *scene,
                          vec3 plane);

void ft_scene_add_terrain(FtScene *scene, const FtTerrain *terrain);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtTerrain, ft_terrain_clear)
