#include "ft-camera.h"

#define FIELD_OF_VIEW 0.52F

const char *const ft_view_names[] = {"orbit", "front", "side", "top", NULL};

FtCamera
ft_camera_for_view(FtView view)
{
  static const double yaws[] = {0.5, 0, -G_PI_2, 0};
  static const double pitches[] = {0.24, 0, 0, G_PI_2};

  return (FtCamera){view, yaws[view], pitches[view], 1, 0, 0};
}

int
ft_view_find(const char *name)
{
  for (int view = 0; ft_view_names[view] != NULL; view++) {
    if (g_ascii_strcasecmp(ft_view_names[view], name) == 0)
      return view;
  }
  return -1;
}

void
ft_camera_orbit(FtCamera *self, double dx, double dy)
{
  self->view = FT_VIEW_ORBIT;
  self->yaw -= 4 * dx;
  self->pitch = CLAMP(self->pitch + 3 * dy, 0, G_PI_2);
}

void
ft_camera_pan(FtCamera *self, double dx, double dy)
{
  self->pan_x -= dx / self->zoom;
  self->pan_y += dy / self->zoom;
}

void
ft_camera_zoom(FtCamera *self, double factor)
{
  self->zoom = CLAMP(self->zoom * factor, 0.1, 40);
}

void
ft_camera_get_lens(const FtCamera *self, double facing, double target_height, double fitted_height,
                   double aspect, FtLens *lens)
{
  float yaw = (float)(self->yaw + facing);
  float pitch = (float)self->pitch;
  float half = (float)(fitted_height / self->zoom / 2);
  float distance =
      self->view == FT_VIEW_ORBIT ? half / tanf(FIELD_OF_VIEW / 2) : 20 * (float)fitted_height;
  vec3 target = {0, (float)target_height, 0};
  vec3 up, eye;
  mat4 view, projection;

  glm_vec3_copy((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)},
                lens->to_eye);
  glm_vec3_copy((vec3){cosf(yaw), 0, -sinf(yaw)}, lens->right);
  glm_vec3_cross(lens->to_eye, lens->right, up);
  glm_vec3_muladds(lens->right, (float)(self->pan_x * fitted_height), target);
  glm_vec3_muladds(up, (float)(self->pan_y * fitted_height), target);
  glm_vec3_copy(target, lens->target);
  glm_vec3_copy(target, eye);
  glm_vec3_muladds(lens->to_eye, distance, eye);
  glm_lookat(eye, target, up, view);

  if (self->view == FT_VIEW_ORBIT)
    glm_perspective(FIELD_OF_VIEW, (float)aspect, distance / 20, distance + 30, projection);
  else
    glm_ortho(-half * (float)aspect, half * (float)aspect, -half, half, 0, 2 * distance,
              projection);
  glm_mat4_mul(projection, view, lens->view_projection);
  lens->visible_height = 2 * half;
}
