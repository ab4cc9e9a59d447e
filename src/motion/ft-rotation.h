/* Rotations in double precision. Quaternions are unit length; a·b applies b first. */
#pragma once

#include "ft-sine.h"
#include "ft-vector.h"

#define FT_RADIANS_PER_DEGREE (G_PI / 180)
#define FT_QUAT_IDENTITY ((FtQuat){0, 0, 0, 1})

typedef struct {
  double x, y, z, w;
} FtQuat;

/* Up to three different axes. Z, X, Y means Rz·Rx·Ry. */
typedef struct {
  int n_axes;
  FtAxis axes[3];
} FtEulerOrder;

/* The six orders of three axes, from "XYZ" to "ZYX", then NULL. */
extern const char *const ft_order_names[];

static inline FtQuat
ft_quat_multiply(FtQuat a, FtQuat b)
{
  return (FtQuat){
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

static inline FtQuat
ft_quat_invert(FtQuat q)
{
  return (FtQuat){-q.x, -q.y, -q.z, q.w};
}

/* Exactly. */
static inline gboolean
ft_quat_is_identity(FtQuat q)
{
  return q.x == 0 && q.y == 0 && q.z == 0;
}

static inline double
ft_quat_dot(FtQuat a, FtQuat b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline FtVec3
ft_quat_rotate(FtQuat q, FtVec3 v)
{
  FtVec3 axis = ft_vec3(q.x, q.y, q.z);
  FtVec3 twice = ft_vec3_scale(ft_vec3_cross(axis, v), 2);

  return ft_vec3_add(ft_vec3_add_scaled(v, twice, q.w), ft_vec3_cross(axis, twice));
}

/* Where a turn takes each axis: the columns of its matrix. */
static inline void
ft_quat_get_axes(FtQuat q, FtVec3 axes[3])
{
  double x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;

  axes[FT_X] = ft_vec3(1 - (y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w);
  axes[FT_Y] = ft_vec3(x * q.y - z * q.w, 1 - (x * q.x + z * q.z), y * q.z + x * q.w);
  axes[FT_Z] = ft_vec3(x * q.z + y * q.w, y * q.z - x * q.w, 1 - (x * q.x + y * q.y));
}

/* q times a turn about one axis, without the terms that are zero. `half` is of half its angle. */
static inline FtQuat
ft_quat_turn_about(FtQuat q, FtAxis axis, FtSine half)
{
  double s = half.sine;
  double c = half.cosine;

  if (axis == FT_X)
    return (FtQuat){q.x * c + q.w * s, q.y * c + q.z * s, q.z * c - q.y * s, q.w * c - q.x * s};
  if (axis == FT_Y)
    return (FtQuat){q.x * c - q.z * s, q.y * c + q.w * s, q.z * c + q.x * s, q.w * c - q.y * s};
  return (FtQuat){q.x * c + q.y * s, q.y * c - q.x * s, q.z * c + q.w * s, q.w * c - q.z * s};
}

/* Undoes the drift in length that a chain of products brings. */
FtQuat ft_quat_normalize(FtQuat q);

FtQuat ft_quat_from_axis_angle(FtVec3 unit_axis, double radians);

/* To and from a vector along the axis of the shortest turn, as long as that is in radians. */
FtVec3 ft_quat_to_vector(FtQuat q);
FtQuat ft_quat_from_vector(FtVec3 turn);

/* The smallest turn that takes one direction to another; none if either has no length. */
FtQuat ft_quat_between(FtVec3 from, FtVec3 to);

/* `rotation` with the smallest turn added that makes its `local` direction point along `wanted`. */
FtQuat ft_quat_aim(FtQuat rotation, FtVec3 local, FtVec3 wanted);

/* The same, turning only about a unit axis. */
FtQuat ft_quat_roll(FtQuat rotation, FtVec3 axis, FtVec3 local, FtVec3 wanted);

/* Radians between two orientations, from 0 to π. */
double ft_quat_angle_between(FtQuat a, FtQuat b);

/* Takes the shortest arc. */
FtQuat ft_quat_slerp(FtQuat a, FtQuat b, double t);

FtQuat ft_quat_from_euler(const FtEulerOrder *order, const double *degrees);

/* Of all angles that give q, finds those nearest the ones that `degrees` holds on entry. With
 * fewer than three axes, the turn about the missing ones is dropped. */
void ft_quat_to_euler_near(FtQuat q, const FtEulerOrder *order, double *degrees);
