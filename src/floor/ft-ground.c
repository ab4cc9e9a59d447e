#include "ft-ground.h"

FtGround *
ft_ground_new_through(FtVec3 point, FtVec3 slope)
{
  return ft_ground_new_tilted(point.y - ft_vec3_dot(slope, point), slope.x, slope.z);
}

FtGround *
ft_ground_new_stepped(double height, const FtTread *treads, int n_treads)
{
  FtGround *self = g_atomic_rc_box_alloc0(sizeof(FtGround) + n_treads * sizeof *treads);

  self->height = height;
  self->n_treads = n_treads;
  for (int i = 0; i < n_treads; i++)
    self->treads[i] = treads[i];
  return self;
}

FtGround *
ft_ground_new_level(double height)
{
  return ft_ground_new_stepped(height, NULL, 0);
}

FtGround *
ft_ground_new_tilted(double height, double along_x, double along_z)
{
  FtGround *self = ft_ground_new_level(height);

  self->slope = ft_vec3(along_x, 0, along_z);
  return self;
}

FtGround *
ft_ground_ref(FtGround *self)
{
  return g_atomic_rc_box_acquire(self);
}

void
ft_ground_unref(FtGround *self)
{
  g_atomic_rc_box_release(self);
}

double
ft_ground_get_degrees(const FtGround *self)
{
  return atan(ft_vec3_length(self->slope)) * 180 / G_PI;
}
