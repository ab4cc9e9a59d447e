#include "ft-ground.h"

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

FtGround *
ft_ground_find(const FtStage *stage)
{
  return ft_ground_new_level(0);
}

static gboolean
covers(const FtTread *tread, FtVec3 point)
{
  FtVec3 from_centre = ft_vec3_sub(point, tread->centre);

  return fabs(ft_vec3_dot(from_centre, tread->forward)) <= tread->length / 2 &&
         fabs(ft_vec3_cross(from_centre, tread->forward).y) <= tread->width / 2;
}

double
ft_ground_get_height(const FtGround *self, FtVec3 point)
{
  for (int i = self->n_treads - 1; i >= 0; i--) {
    if (covers(&self->treads[i], point))
      return self->treads[i].centre.y;
  }
  return self->height + ft_vec3_dot(self->slope, point);
}

double
ft_ground_get_gap(const FtGround *self, const FtStage *stage, const FtTransform *pose, int ball)
{
  FtVec3 centre = ft_stage_get_ball_centre(stage, pose, ball);
  /* A ball meets a slope with its side. */
  double depth =
      ft_stage_get_ball_radius(stage, ball) * sqrt(1 + ft_vec3_dot(self->slope, self->slope));

  return centre.y - depth - ft_ground_get_height(self, centre);
}

double
ft_ground_get_clearance(const FtGround *self, const FtStage *stage, const FtTransform *pose)
{
  FtVec3 hips = pose[stage->rig->roles->hips].position;
  double clearance = INFINITY;

  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    if (stage->shape->balls[ball].bears_weight)
      clearance = fmin(clearance, ft_ground_get_gap(self, stage, pose, ball));
  }
  return isinf(clearance) ? hips.y - ft_ground_get_height(self, hips) : clearance;
}
