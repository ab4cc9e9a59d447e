/* Transforms that may also scale and shear, as the nodes and skins of a model do. A skeleton's own
 * are rigid; see ft-pose.h. */
#pragma once

#include "ft-pose.h"

typedef struct {
  FtVec3 axes[3]; /* Where each unit vector goes. */
  FtVec3 origin;
} FtAffine;

/* Scale, then rotation, then position. */
typedef struct {
  FtTransform rigid;
  FtVec3 scale;
} FtPlacing;

static inline FtAffine
ft_affine_from_scale(double scale)
{
  return (FtAffine){{ft_vec3(scale, 0, 0), ft_vec3(0, scale, 0), ft_vec3(0, 0, scale)}};
}

#define FT_AFFINE_IDENTITY ft_affine_from_scale(1)

static inline FtVec3
ft_affine_direction(const FtAffine *self, FtVec3 v)
{
  return ft_vec3_add_scaled(
      ft_vec3_add_scaled(ft_vec3_scale(self->axes[0], v.x), self->axes[1], v.y), self->axes[2],
      v.z);
}

static inline FtVec3
ft_affine_point(const FtAffine *self, FtVec3 point)
{
  return ft_vec3_add(self->origin, ft_affine_direction(self, point));
}

/* Applies `b` first. */
static inline FtAffine
ft_affine_multiply(FtAffine a, FtAffine b)
{
  return (FtAffine){{ft_affine_direction(&a, b.axes[0]), ft_affine_direction(&a, b.axes[1]),
                     ft_affine_direction(&a, b.axes[2])},
                    ft_affine_point(&a, b.origin)};
}

static inline FtVec3
ft_vec3_from_floats(const float *values)
{
  return ft_vec3(values[0], values[1], values[2]);
}

FtAffine ft_affine_from_placing(FtPlacing placing);
FtAffine ft_affine_from_transform(FtTransform transform);

/* A turn and a scale about the origin. */
FtAffine ft_affine_from_turn(FtQuat turn, double scale);

/* To and from the 16 numbers of a matrix, column by column. */
FtAffine ft_affine_from_matrix(const double matrix[16]);
void ft_affine_to_matrix(const FtAffine *self, float matrix[16]);

/* Negative for a mirror image. */
double ft_affine_get_volume(const FtAffine *self);

/* The identity, for one that flattens space. */
FtAffine ft_affine_invert(FtAffine self);

/* Its place, and the axes nearest its own: Y exactly, since bones mostly run along that. */
FtTransform ft_affine_get_rigid(const FtAffine *self);

/* Any shear is lost, and a mirror image has a negative X. */
FtPlacing ft_affine_get_placing(const FtAffine *self);

/* How far their axes differ, as a share of the longest. */
double ft_affine_compare_axes(const FtAffine *a, const FtAffine *b);

/* Whether every number is finite and within `limit`. */
gboolean ft_affine_is_within(const FtAffine *self, double limit);
