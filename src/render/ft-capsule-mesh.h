/* The unit mesh that capsule.vert stretches, drawn once for each FtSceneCapsule. */
#pragma once

#include "ft-gl.h"

typedef struct {
  GLuint vertex_array;
  GLuint buffers[3]; /* Vertices, indices, capsules. */
  int n_indices;
  int n_capsules;
} FtCapsuleMesh;

void ft_capsule_mesh_init(FtCapsuleMesh *self, int n_around);
void ft_capsule_mesh_clear(FtCapsuleMesh *self);

/* Binds the mesh with these capsules as its instances. */
void ft_capsule_mesh_load(FtCapsuleMesh *self, const GArray *capsules);
void ft_capsule_mesh_draw(const FtCapsuleMesh *self);
