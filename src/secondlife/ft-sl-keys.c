#include "ft-sl-keys.h"

static double
get_range(FtSlCurve curve)
{
  return curve == FT_SL_ROTATIONS ? 1 : FT_SL_MAX_METRES;
}

static guint16
encode_share(double share)
{
  return (guint16)rint(FT_SL_MAX_CODE * CLAMP(share, 0, 1));
}

FtSlCodes
ft_sl_key_encode(const FtSlKey *key, FtSlCurve curve, double duration)
{
  FtSlCodes codes = {duration > 0 ? encode_share(key->time / duration) : 0};
  FtVec3 value = key->position;

  /* W is not stored, and is read as positive. */
  if (curve == FT_SL_ROTATIONS)
    value = ft_vec3_scale(ft_vec3(key->rotation.x, key->rotation.y, key->rotation.z),
                          key->rotation.w < 0 ? -1 : 1);
  for (int axis = 0; axis < 3; axis++)
    codes.value[(axis + 1) % 3] = encode_share((value.at[axis] / get_range(curve) + 1) / 2);
  return codes;
}

FtSlKey
ft_sl_key_decode(FtSlCodes codes, FtSlCurve curve, double duration)
{
  FtSlKey key = {.time = codes.time * duration / FT_SL_MAX_CODE};
  double step = 2 * get_range(curve) / FT_SL_MAX_CODE;
  double stored[3];

  for (int axis = 0; axis < 3; axis++) {
    stored[axis] = codes.value[axis] * step - get_range(curve);
    if (fabs(stored[axis]) < step)
      stored[axis] = 0;
  }

  FtVec3 value = ft_sl_to_bvh_axes(stored);
  double square = ft_vec3_dot(value, value);

  if (curve == FT_SL_POSITIONS) {
    key.position = value;
    return key;
  }
  if (square > 1)
    value = ft_vec3_normalize(value);
  key.rotation = (FtQuat){value.x, value.y, value.z, sqrt(fmax(1 - square, 0))};
  return key;
}

FtSlKey
ft_sl_key_quantise(const FtSlKey *key, FtSlCurve curve, double duration)
{
  return ft_sl_key_decode(ft_sl_key_encode(key, curve, duration), curve, duration);
}

static FtQuat
scale_quat(FtQuat q, double factor)
{
  return (FtQuat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

FtQuat
ft_sl_blend_rotations(FtQuat a, FtQuat b, double t)
{
  FtQuat sum = {a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z),
                a.w + t * (b.w - a.w)};
  double length = sqrt(ft_quat_dot(sum, sum));

  return length > 1e-7 ? scale_quat(sum, 1 / length) : FT_QUAT_IDENTITY;
}

FtSlKey
ft_sl_key_blend(const FtSlKey *before, const FtSlKey *after, FtSlCurve curve, double time)
{
  FtSlKey key = {.time = time};
  double t = time >= after->time    ? 1
             : time <= before->time ? 0
                                    : (time - before->time) / (after->time - before->time);

  if (curve == FT_SL_POSITIONS)
    key.position = ft_vec3_lerp(before->position, after->position, t);
  else
    key.rotation = ft_sl_blend_rotations(
        before->rotation,
        scale_quat(after->rotation, ft_quat_dot(before->rotation, after->rotation) < 0 ? -1 : 1),
        t);
  return key;
}

FtSlKey
ft_sl_keys_sample(const GArray *keys, FtSlCurve curve, double time)
{
  guint low = 0;
  guint high = keys->len;

  if (keys->len == 0)
    return (FtSlKey){.time = time, .rotation = FT_QUAT_IDENTITY};
  while (high - low > 1) {
    guint middle = (low + high) / 2;

    if (g_array_index(keys, FtSlKey, middle).time <= time)
      low = middle;
    else
      high = middle;
  }
  return ft_sl_key_blend(&g_array_index(keys, FtSlKey, low),
                         &g_array_index(keys, FtSlKey, MIN(high, keys->len - 1)), curve, time);
}

double
ft_sl_key_distance(const FtSlKey *a, const FtSlKey *b, FtSlCurve curve)
{
  if (curve == FT_SL_POSITIONS)
    return 1000 * ft_vec3_distance(a->position, b->position);
  return ft_quat_angle_between(a->rotation, b->rotation) / FT_RADIANS_PER_DEGREE;
}

double
ft_sl_measure_turn(FtQuat a, FtQuat b)
{
  double sum = 0;

  for (FtAxis axis = FT_X; axis <= FT_Y; axis++)
    sum += ft_vec3_distance(ft_quat_rotate(a, ft_vec3_along(axis, 1)),
                            ft_quat_rotate(b, ft_vec3_along(axis, 1)));
  return sum;
}
