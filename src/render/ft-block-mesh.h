/* The box that block.vert makes of each FtSceneBlock. */
#pragma once

#include "ft-gl.h"

typedef struct {
  GLuint vertex_array;
  GLuint buffer;
} FtBlockMesh;

void ft_block_mesh_init(FtBlockMesh *self);
void ft_block_mesh_clear(FtBlockMesh *self);

/* Only the nearest faces, so that boxes which overlap look like one thing when they are blended. */
void ft_block_mesh_draw(FtBlockMesh *self, const GArray *blocks);
