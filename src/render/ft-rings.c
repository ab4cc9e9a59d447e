#include "ft-rings.h"

#include "ft-inspection.h"

#define N_SEGMENTS 64
/* In pixels. The middle is left for taking hold of the joint itself. */
#define RADIUS 56
#define SLACK 7
#define MIDDLE 14

static double
get_pixel(const FtScene *scene, const FtRings *rings)
{
  FtVec3 steps[2];

  ft_scene_get_pixel_steps(scene, rings->centre, steps);
  return ft_vec3_length(steps[0]);
}

static FtVec3
get_point(const FtRings *rings, FtAxis axis, double radius, int segment)
{
  FtQuat plane = ft_quat_between(ft_vec3(0, 0, 1), rings->axes[axis]);
  double angle = 2 * G_PI * segment / N_SEGMENTS;

  return ft_vec3_add_scaled(rings->centre,
                            ft_quat_rotate(plane, ft_vec3(cos(angle), sin(angle), 0)), radius);
}

/* A ring that faces the eye has no far side. */
static gboolean
is_behind(const FtScene *scene, const FtRings *rings, FtVec3 point)
{
  return ft_vec3_dot(ft_vec3_normalize(ft_vec3_sub(point, rings->centre)),
                     ft_vec3_from_floats(scene->lens.to_eye)) < -0.3;
}

void
ft_scene_add_rings(FtScene *scene, const FtRings *rings, int lit)
{
  double pixel = get_pixel(scene, rings);

  for (int in_front = FALSE; in_front <= TRUE; in_front++) {
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
      double width = pixel * ((int)axis == lit ? 2.4 : in_front ? 1.4 : 0.8);

      for (int i = 0; i < N_SEGMENTS && ft_vec3_length(rings->axes[axis]) > 0; i++) {
        FtVec3 from = get_point(rings, axis, RADIUS * pixel, i);

        if (is_behind(scene, rings, from) != in_front)
          ft_scene_add_capsule(scene, FT_LAYER_GUIDES, from, width,
                               get_point(rings, axis, RADIUS * pixel, i + 1), width,
                               ft_colour_fade(scene->palette->axes[axis], in_front ? 1 : 0.4));
      }
    }
  }
}

gboolean
ft_scene_is_on_centre(const FtScene *scene, const FtRings *rings, double x, double y)
{
  FtVec3 middle = ft_scene_project(scene, rings->centre);

  return hypot(x - middle.x, y - middle.y) <= MIDDLE;
}

FtRingGrip
ft_scene_pick_ring(const FtScene *scene, const FtRings *rings, double x, double y)
{
  double radius = RADIUS * get_pixel(scene, rings), least = INFINITY;
  FtRingGrip grip = {-1};

  for (FtAxis axis = FT_X; axis <= FT_Z && !ft_scene_is_on_centre(scene, rings, x, y); axis++) {
    for (int i = 0; i < N_SEGMENTS && ft_vec3_length(rings->axes[axis]) > 0; i++) {
      FtVec3 point = get_point(rings, axis, radius, i), seen = ft_scene_project(scene, point);
      FtVec3 along =
          ft_vec3_sub(ft_scene_project(scene, get_point(rings, axis, radius, i + 1)), seen);
      double distance = hypot(x - seen.x, y - seen.y), length = hypot(along.x, along.y);
      double cost = distance + (is_behind(scene, rings, point) ? SLACK : 0);

      if (distance < SLACK && cost < least && length > 0) {
        least = cost;
        grip = (FtRingGrip){(int)axis, {along.x / length / RADIUS, along.y / length / RADIUS}};
      }
    }
  }
  return grip;
}
