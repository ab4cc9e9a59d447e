/* Tells a figure that is going somewhere from one that dances, idles or sits. */
#pragma once

#include <glib.h>

/* The slowest walk, in leg lengths a second. */
#define FT_TRAVELLING_SPEED 0.3

/* Leaves the course that one coordinate keeps without its sway, counted from where that starts. */
void ft_travel_find_path(double *curve, int n, double rate, gboolean cyclic);

/* Whether a path over the floor is locomotion: it keeps going for three steps, or heads one way
 * for more than one. The path and `leg_length` share a unit. */
gboolean ft_travel_is_sustained(const double *path_x, const double *path_z, int n, double rate,
                                double leg_length);
