#include "ft-rotation.h"

/* Below this cosine of the middle angle, the outer two axes count as one. */
#define GIMBAL_LOCK 1e-7

const char *const ft_order_names[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", NULL};

FtQuat
ft_quat_normalize(FtQuat q)
{
  double scale = 1 / sqrt(ft_quat_dot(q, q));

  return (FtQuat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

FtQuat
ft_quat_from_axis_angle(FtVec3 unit_axis, double radians)
{
  FtVec3 v = ft_vec3_scale(unit_axis, sin(radians / 2));

  return (FtQuat){v.x, v.y, v.z, cos(radians / 2)};
}

FtVec3
ft_quat_to_vector(FtQuat q)
{
  return ft_vec3_scale(ft_vec3_normalize(ft_vec3(q.x, q.y, q.z)),
                       copysign(ft_quat_angle_between(FT_QUAT_IDENTITY, q), q.w));
}

FtQuat
ft_quat_from_vector(FtVec3 turn)
{
  return ft_quat_from_axis_angle(ft_vec3_normalize(turn), ft_vec3_length(turn));
}

FtQuat
ft_quat_between(FtVec3 from, FtVec3 to)
{
  FtVec3 a = ft_vec3_normalize(from);
  FtVec3 b = ft_vec3_normalize(to);
  FtVec3 axis = ft_vec3_cross(a, b);
  double w = 1 + ft_vec3_dot(a, b);

  if (w < 1e-12) {
    FtVec3 other = ft_vec3_along(ft_vec3_main_axis(a) == FT_X ? FT_Y : FT_X, 1);

    return ft_quat_from_axis_angle(ft_vec3_normalize(ft_vec3_flatten(other, a)), G_PI);
  }
  return ft_quat_normalize((FtQuat){axis.x, axis.y, axis.z, w});
}

FtQuat
ft_quat_aim(FtQuat rotation, FtVec3 local, FtVec3 wanted)
{
  return ft_quat_multiply(ft_quat_between(ft_quat_rotate(rotation, local), wanted), rotation);
}

FtQuat
ft_quat_roll(FtQuat rotation, FtVec3 axis, FtVec3 local, FtVec3 wanted)
{
  FtVec3 from = ft_vec3_flatten(ft_quat_rotate(rotation, local), axis);

  return ft_quat_multiply(ft_quat_from_axis_angle(axis, ft_vec3_angle_about(from, wanted, axis)),
                          rotation);
}

double
ft_quat_angle_between(FtQuat a, FtQuat b)
{
  FtQuat turn = ft_quat_multiply(ft_quat_invert(a), b);

  return 2 * atan2(ft_vec3_length(ft_vec3(turn.x, turn.y, turn.z)), fabs(turn.w));
}

FtQuat
ft_quat_slerp(FtQuat a, FtQuat b, double t)
{
  double cosine = ft_quat_dot(a, b);
  double from = 1 - t;
  double to = t;

  if (fabs(cosine) < 1 - 1e-10) {
    double angle = acos(fabs(cosine));

    from = sin(from * angle);
    to = sin(to * angle);
  }
  if (cosine < 0)
    to = -to;
  return ft_quat_normalize((FtQuat){from * a.x + to * b.x, from * a.y + to * b.y,
                                    from * a.z + to * b.z, from * a.w + to * b.w});
}

FtQuat
ft_quat_from_euler(const FtEulerOrder *order, const double *degrees)
{
  FtQuat q = FT_QUAT_IDENTITY;

  for (int i = 0; i < order->n_axes; i++) {
    if (degrees[i] == 0)
      continue;

    /* Most angles have no quarter turns to take off. */
    FtSine half = fabs(degrees[i]) < FT_SMALL_DEGREES ? ft_sine_of_small(degrees[i] * (G_PI / 360))
                                                      : ft_sine_of_half(degrees[i]);

    q = ft_quat_turn_about(q, order->axes[i], half);
  }
  return q;
}

static double
atan2_degrees(double y, double x)
{
  /* The arc tangent of a plain ratio is the quicker, and serves most joints. */
  return (x > 0 ? atan(y / x) : atan2(y, x)) * (1 / FT_RADIANS_PER_DEGREE);
}

/* Shifts each angle by whole turns towards `near`, and returns how far off they remain. */
static double
unwind(double angles[3], const double near[3])
{
  double distance = 0;

  for (int i = 0; i < 3; i++) {
    angles[i] += 360 * ft_nearest_whole((near[i] - angles[i]) * (1.0 / 360));
    distance += fabs(angles[i] - near[i]);
  }
  return distance;
}

void
ft_quat_to_euler_near(FtQuat q, const FtEulerOrder *order, double *degrees)
{
  if (order->n_axes == 0)
    return;

  FtAxis i = order->axes[0];
  FtAxis j = order->n_axes > 1 ? order->axes[1] : (i + 1) % 3;
  FtAxis k = 3 - i - j;
  double sign = j == (i + 1) % 3 ? 1 : -1;
  FtVec3 images[3];

  ft_quat_get_axes(q, images);

  FtVec3 image_i = images[i], image_j = images[j], image_k = images[k];
  double cosine = sqrt(image_i.at[i] * image_i.at[i] + image_j.at[i] * image_j.at[i]);
  double near[3] = {0};
  double angles[3];

  for (int n = 0; n < order->n_axes; n++)
    near[n] = degrees[n];

  if (order->n_axes < 3) {
    /* The second turn leaves its own axis alone, and the first turn its own. */
    angles[0] = atan2_degrees(sign * image_j.at[k], image_j.at[j]);
    angles[1] = atan2_degrees(sign * image_k.at[i], image_i.at[i]);
    angles[2] = 0;
  } else if (cosine < GIMBAL_LOCK) {
    /* Only a sum is fixed, so the last angle can stay where it was. */
    double pole = copysign(1, image_k.at[i]);

    angles[0] = atan2_degrees(sign * image_j.at[k], image_j.at[j]) - pole * near[2];
    angles[1] = sign * pole * 90;
    angles[2] = near[2];
  } else {
    angles[0] = atan2_degrees(-sign * image_k.at[j], image_k.at[k]);
    angles[1] = atan2_degrees(sign * image_k.at[i], cosine);
    angles[2] = atan2_degrees(-sign * image_j.at[i], image_i.at[i]);
  }

  double flipped[3] = {angles[0] + 180, 180 - angles[1], angles[2] + 180};
  double distance = unwind(angles, near);
  /* The two spellings are at least a whole turn apart. */
  const double *best =
      order->n_axes == 3 && distance > 180 && unwind(flipped, near) < distance ? flipped : angles;

  for (int n = 0; n < order->n_axes; n++)
    degrees[n] = best[n];
}
