/* The flesh of ft-shape.h as skinned triangles, in metres with Y up. */
#pragma once

#include "ft-clip.h"

typedef struct {
  float position[3];
  float normal[3];
  float weights[4]; /* They sum to 1. */
  guint16 joints[4];
} FtVertex;

typedef struct {
  GArray *vertices; /* Of FtVertex. */
  GArray *indices;  /* Of guint32: triangles, anticlockwise from outside. */
} FtSurface;

typedef struct {
  FtSurface sides[3]; /* By FtSide; any may be empty. */
  int n_capsules;
} FtFigureMesh;

/* `bind` is a local pose in the clip's units and axes. */
FtFigureMesh *ft_figure_mesh_new(const FtClip *clip, const FtTransform *bind);
void ft_figure_mesh_free(FtFigureMesh *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFigureMesh, ft_figure_mesh_free)
