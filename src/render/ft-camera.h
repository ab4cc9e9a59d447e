/* The user's point of view, relative to whatever is framed. */
#pragma once

#include <cglm/cglm.h>
#include <glib.h>

typedef enum { FT_VIEW_ORBIT, FT_VIEW_FRONT, FT_VIEW_SIDE, FT_VIEW_TOP } FtView;

/* By FtView, then NULL. */
extern const char *const ft_view_names[];

typedef struct {
  FtView view;
  double yaw;   /* Radians from the figure's front towards its left. */
  double pitch; /* Radians above the horizon. */
  double zoom;
  double pan_x, pan_y; /* Right and up, in heights of the unzoomed picture. */
} FtCamera;

typedef struct {
  mat4 view_projection;
  vec3 target, right, to_eye;
  float visible_height; /* At the target. */
} FtLens;

FtCamera ft_camera_for_view(FtView view);

/* -1 if there is no such view. */
int ft_view_find(const char *name);

/* Drags are in heights of the picture, right and down. Orbiting leaves a flat view. */
void ft_camera_orbit(FtCamera *self, double dx, double dy);
void ft_camera_pan(FtCamera *self, double dx, double dy);
void ft_camera_zoom(FtCamera *self, double factor);

/* Looks at the point `target_height` above the origin, fitting `fitted_height` in the picture. */
void ft_camera_get_lens(const FtCamera *self, double facing, double target_height,
                        double fitted_height, double aspect, FtLens *lens);
