#include "ft-affine.h"

FtAffine
ft_affine_from_placing(FtPlacing placing)
{
  FtAffine self = {.origin = placing.rigid.position};

  ft_quat_get_axes(placing.rigid.rotation, self.axes);
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    self.axes[axis] = ft_vec3_scale(self.axes[axis], placing.scale.at[axis]);
  return self;
}

FtAffine
ft_affine_from_transform(FtTransform transform)
{
  return ft_affine_from_placing((FtPlacing){transform, ft_vec3(1, 1, 1)});
}

FtAffine
ft_affine_from_turn(FtQuat turn, double scale)
{
  return ft_affine_from_placing((FtPlacing){{.rotation = turn}, ft_vec3(scale, scale, scale)});
}

FtAffine
ft_affine_from_matrix(const double m[16])
{
  return (FtAffine){
      {ft_vec3(m[0], m[1], m[2]), ft_vec3(m[4], m[5], m[6]), ft_vec3(m[8], m[9], m[10])},
      ft_vec3(m[12], m[13], m[14])};
}

void
ft_affine_to_matrix(const FtAffine *self, float matrix[16])
{
  for (int column = 0; column < 4; column++) {
    for (int row = 0; row < 3; row++)
      matrix[4 * column + row] = (float)(column < 3 ? self->axes[column] : self->origin).at[row];
    matrix[4 * column + 3] = column < 3 ? 0 : 1;
  }
}

double
ft_affine_get_volume(const FtAffine *self)
{
  return ft_vec3_dot(self->axes[0], ft_vec3_cross(self->axes[1], self->axes[2]));
}

FtAffine
ft_affine_invert(FtAffine self)
{
  double volume = ft_affine_get_volume(&self);
  FtAffine inverse = FT_AFFINE_IDENTITY;

  if (!(fabs(volume) > 1e-30))
    return inverse;
  for (int row = 0; row < 3; row++) {
    FtVec3 normal = ft_vec3_cross(self.axes[(row + 1) % 3], self.axes[(row + 2) % 3]);

    for (int column = 0; column < 3; column++)
      inverse.axes[column].at[row] = normal.at[column] / volume;
  }
  inverse.origin = ft_vec3_scale(ft_affine_direction(&inverse, self.origin), -1);
  return inverse;
}

FtTransform
ft_affine_get_rigid(const FtAffine *self)
{
  FtVec3 y = ft_vec3_normalize(self->axes[FT_Y]);
  FtVec3 x = ft_vec3_normalize(ft_vec3_cross(y, self->axes[FT_Z]));
  FtVec3 z = ft_vec3_cross(x, y);

  if (ft_vec3_dot(x, x) == 0)
    return (FtTransform){self->origin, FT_QUAT_IDENTITY};

  /* Each is the rotation times one of its own parts; the longest has lost the fewest digits. */
  const FtQuat multiples[] = {
      {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
      {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
      {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
      {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
  };
  const FtQuat *best = multiples;

  while (best < multiples + 3 && ft_quat_dot(*best, *best) < 2)
    best++;
  return (FtTransform){self->origin, ft_quat_normalize(*best)};
}

FtPlacing
ft_affine_get_placing(const FtAffine *self)
{
  return (FtPlacing){ft_affine_get_rigid(self),
                     ft_vec3(copysign(ft_vec3_length(self->axes[FT_X]), ft_affine_get_volume(self)),
                             ft_vec3_length(self->axes[FT_Y]), ft_vec3_length(self->axes[FT_Z]))};
}

double
ft_affine_compare_axes(const FtAffine *a, const FtAffine *b)
{
  double gap = 0, longest = DBL_MIN;

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    gap = fmax(gap, ft_vec3_distance(a->axes[axis], b->axes[axis]));
    longest = fmax(longest, fmax(ft_vec3_length(a->axes[axis]), ft_vec3_length(b->axes[axis])));
  }
  return gap / longest;
}

gboolean
ft_affine_is_within(const FtAffine *self, double limit)
{
  double sum = ft_vec3_dot(self->origin, self->origin);

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    sum += ft_vec3_dot(self->axes[axis], self->axes[axis]);
  return sum <= limit * limit;
}
