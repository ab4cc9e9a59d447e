#include "ft-bundle.h"

/* GCC does not align Windows's stack for vectors that wide. */
#if defined(__x86_64__) && !defined(_WIN32)
#define MAY_USE_AVX2
#endif

FtLink
ft_link_for_joint(const FtSkeleton *skeleton, int joint, double position_scale)
{
  g_autofree double *zeros = g_new0(double, MAX(skeleton->n_columns, 1));

  return (FtLink){&skeleton->joints[joint],
                  ft_vec3_scale(ft_row_get_position(skeleton, zeros, joint), position_scale),
                  position_scale};
}

static inline void
move(const FtLink *link, const FtRowBundle *rows, const FtTransformBundle *parent,
     FtTransformBundle *joint)
{
  double local[3][FT_BUNDLE_SIZE];

  for (int axis = 0; axis < 3; axis++) {
    int column = link->position_scale != 0 ? link->source->position_columns[axis] : FT_NO_COLUMN;

    for (int i = 0; i < FT_BUNDLE_SIZE; i++)
      local[axis][i] = link->offset.at[axis];
    if (column == FT_NO_COLUMN)
      continue;
    for (int i = 0; i < FT_BUNDLE_SIZE; i++)
      local[axis][i] += link->position_scale * rows->at[i][column];
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
    FtTransform above = ft_bundle_get_transform(parent, i);

    above.position = ft_transform_point(&above, ft_vec3(local[0][i], local[1][i], local[2][i]));
    ft_bundle_set_transform(joint, i, above);
  }
}

static inline void
turn_about(FtQuatBundle *rotation, FtAxis axis, const double *sines, const double *cosines)
{
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    ft_bundle_set_quat(
        rotation, i,
        ft_quat_turn_about(ft_bundle_get_quat(rotation, i), axis, (FtSine){sines[i], cosines[i]}));
}

/* Most angles have no quarter turns to take off, and then cost half as much. */
static inline void
find_sines(const FtRowBundle *rows, int column, double *restrict sines, double *restrict cosines)
{
  double degrees[FT_BUNDLE_SIZE];
  gint64 n_large = 0;

  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    degrees[i] = rows->at[i][column];
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    n_large += fabs(degrees[i]) >= FT_SMALL_DEGREES;
  if (n_large == 0) {
    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtSine half = ft_sine_of_small(degrees[i] * (G_PI / 360));

      sines[i] = half.sine;
      cosines[i] = half.cosine;
    }
    return;
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
    FtSine half = ft_sine_of_half(degrees[i]);

    sines[i] = half.sine;
    cosines[i] = half.cosine;
  }
}

static inline void
turn_by_channels(const FtJoint *source, const FtRowBundle *rows, FtQuatBundle *rotation)
{
  double sines[3][FT_BUNDLE_SIZE], cosines[3][FT_BUNDLE_SIZE];

  for (int n = 0; n < source->order.n_axes; n++)
    find_sines(rows, source->rotation_columns[n], sines[n], cosines[n]);
  /* A constant axis leaves no branch in the loop. */
  for (int n = 0; n < source->order.n_axes; n++) {
    if (source->order.axes[n] == FT_X)
      turn_about(rotation, FT_X, sines[n], cosines[n]);
    else if (source->order.axes[n] == FT_Y)
      turn_about(rotation, FT_Y, sines[n], cosines[n]);
    else
      turn_about(rotation, FT_Z, sines[n], cosines[n]);
  }
}

static inline void
turn(const FtJoint *source, const FtRowBundle *rows, FtQuatBundle *rotation)
{
  FtQuat rest = source->rest;

  if (!ft_quat_is_identity(rest)) {
    for (int i = 0; i < FT_BUNDLE_SIZE; i++)
      ft_bundle_set_quat(rotation, i, ft_quat_multiply(ft_bundle_get_quat(rotation, i), rest));
  }
  turn_by_channels(source, rows, rotation);
}

static inline void
follow(const FtLink *link, const FtRowBundle *rows, const FtTransformBundle *restrict parent,
       FtTransformBundle *restrict joint)
{
  move(link, rows, parent, joint);
  if (link->source != NULL && !link->only_moves)
    turn(link->source, rows, &joint->rotation);
}

__attribute__((flatten)) void
ft_bundle_follow_plainly(const FtLink *link, const FtRowBundle *rows,
                         const FtTransformBundle *restrict parent,
                         FtTransformBundle *restrict joint)
{
  follow(link, rows, parent, joint);
}

#ifdef MAY_USE_AVX2
__attribute__((flatten, target("avx2"))) static void
follow_with_avx2(const FtLink *link, const FtRowBundle *rows,
                 const FtTransformBundle *restrict parent, FtTransformBundle *restrict joint)
{
  follow(link, rows, parent, joint);
}
#endif

void
ft_bundle_follow(const FtLink *link, const FtRowBundle *rows, const FtTransformBundle *parent,
                 FtTransformBundle *joint)
{
#ifdef MAY_USE_AVX2
  if (__builtin_cpu_supports("avx2")) {
    follow_with_avx2(link, rows, parent, joint);
    return;
  }
#endif
  ft_bundle_follow_plainly(link, rows, parent, joint);
}
