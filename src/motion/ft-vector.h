#pragma once

#include <glib.h>
#include <math.h>

typedef enum { FT_X, FT_Y, FT_Z } FtAxis;

typedef union {
  struct {
    double x, y, z;
  };
  double at[3];
} FtVec3;

static inline FtVec3
ft_vec3(double x, double y, double z)
{
  return (FtVec3){.x = x, .y = y, .z = z};
}

static inline FtVec3
ft_vec3_along(FtAxis axis, double length)
{
  return ft_vec3(axis == FT_X ? length : 0, axis == FT_Y ? length : 0, axis == FT_Z ? length : 0);
}

static inline FtVec3
ft_vec3_add(FtVec3 a, FtVec3 b)
{
  return ft_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline FtVec3
ft_vec3_sub(FtVec3 a, FtVec3 b)
{
  return ft_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline FtVec3
ft_vec3_scale(FtVec3 v, double factor)
{
  return ft_vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* a + factor · b */
static inline FtVec3
ft_vec3_add_scaled(FtVec3 a, FtVec3 b, double factor)
{
  return ft_vec3_add(a, ft_vec3_scale(b, factor));
}

static inline FtVec3
ft_vec3_lerp(FtVec3 a, FtVec3 b, double t)
{
  return ft_vec3_add_scaled(a, ft_vec3_sub(b, a), t);
}

static inline double
ft_vec3_dot(FtVec3 a, FtVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline FtVec3
ft_vec3_cross(FtVec3 a, FtVec3 b)
{
  return ft_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double
ft_vec3_length(FtVec3 v)
{
  return sqrt(ft_vec3_dot(v, v));
}

static inline double
ft_vec3_distance(FtVec3 a, FtVec3 b)
{
  return ft_vec3_length(ft_vec3_sub(a, b));
}

/* A vector of no length stays zero. */
static inline FtVec3
ft_vec3_normalize(FtVec3 v)
{
  double length = ft_vec3_length(v);

  return length > 0 ? ft_vec3_scale(v, 1 / length) : ft_vec3(0, 0, 0);
}

/* The part of v at right angles to a unit normal. */
static inline FtVec3
ft_vec3_flatten(FtVec3 v, FtVec3 normal)
{
  return ft_vec3_add_scaled(v, normal, -ft_vec3_dot(v, normal));
}

/* The part of v along the floor, where Y is up. */
static inline FtVec3
ft_vec3_level(FtVec3 v)
{
  return ft_vec3(v.x, 0, v.z);
}

/* The image of v in the plane with this unit normal. */
static inline FtVec3
ft_vec3_reflect(FtVec3 v, FtVec3 normal)
{
  return ft_vec3_add_scaled(v, normal, -2 * ft_vec3_dot(v, normal));
}

/* Radians about a unit axis between two vectors at right angles to it, from −π to π. */
static inline double
ft_vec3_angle_about(FtVec3 from, FtVec3 to, FtVec3 axis)
{
  return atan2(ft_vec3_dot(ft_vec3_cross(from, to), axis), ft_vec3_dot(from, to));
}

/* The axis along which v is longest; Y wins a tie. */
static inline FtAxis
ft_vec3_main_axis(FtVec3 v)
{
  if (fabs(v.y) >= fabs(v.x) && fabs(v.y) >= fabs(v.z))
    return FT_Y;
  return fabs(v.z) >= fabs(v.x) ? FT_Z : FT_X;
}

/* The axis nearest a unit vector if their cosine is at least `cosine`, else the vector itself. */
static inline FtVec3
ft_vec3_snap(FtVec3 unit, double cosine)
{
  FtAxis axis = ft_vec3_main_axis(unit);

  return fabs(unit.at[axis]) >= cosine ? ft_vec3_along(axis, copysign(1, unit.at[axis])) : unit;
}
