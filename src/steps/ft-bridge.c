#include "ft-bridge.h"

/* In seconds: how long a side's speed carries on into a gap. */
#define MOMENTUM 0.1

/* The step for each row at a good row, from the good rows on one side. A longer gap takes it from
 * more of them, since it would magnify their noise. */
static FtVec3
get_pace(const FtExcerpt *self, const FtMover *mover, const guint8 *is_bad, int at, int way,
         int gap)
{
  int most = CLAMP(gap / 4, 1, FT_EXCERPT_MARGIN - 1), far = at;

  while (abs(far - at) < most && far + way >= 0 && far + way < self->n && !is_bad[far + way])
    far += way;
  if (far == at)
    return ft_vec3(0, 0, 0);
  return ft_vec3_scale(ft_excerpt_get_step(self, mover, at, far), 1.0 / (far - at));
}

static void
set_moved(FtExcerpt *self, const FtMover *mover, int k, int from, FtVec3 step)
{
  const FtJoint *joint = &self->skeleton->joints[mover->joint];
  const double *start = ft_excerpt_get_row(self, from);
  FtMoverState state = ft_mover_read(mover, self->skeleton, start);
  double *row = ft_excerpt_get_row(self, k);

  if (mover->kind == FT_POSITION) {
    ft_row_set_position(self->skeleton, row, mover->joint,
                        ft_vec3_add_scaled(state.position, step, 1 / mover->per_unit));
    return;
  }

  const double *beside = ft_excerpt_get_row(self, k > from ? k - 1 : k + 1);
  FtQuat rotation = ft_quat_multiply(ft_quat_from_vector(step), state.rotation);

  if (mover->top != mover->joint) {
    FtMover above = {joint->parent, mover->top, FT_ROTATION};

    rotation = ft_quat_multiply(ft_quat_invert(ft_mover_read(&above, self->skeleton, row).rotation),
                                rotation);
  }
  /* Spelt like its neighbour, and not like the glitch. */
  for (int i = 0; i < joint->order.n_axes; i++)
    row[joint->rotation_columns[i]] = beside[joint->rotation_columns[i]];
  ft_row_set_rotation(self->skeleton, row, mover->joint, rotation);
}

/* A cubic that leaves and arrives at the pace of each side. */
static void
bridge_gap(FtExcerpt *self, const FtMover *mover, const guint8 *is_bad, int before, int after)
{
  int gap = after - before;
  FtVec3 across = ft_excerpt_get_step(self, mover, before, after);
  FtVec3 leaving = ft_vec3_scale(get_pace(self, mover, is_bad, before, -1, gap), gap);
  FtVec3 arriving = ft_vec3_scale(get_pace(self, mover, is_bad, after, 1, gap), gap);
  double trust = fmin(1, 3 * MOMENTUM / (gap * self->seconds));

  for (int k = before + 1; k < after; k++) {
    double t = (double)(k - before) / gap;
    FtVec3 bend = ft_vec3_lerp(ft_vec3_sub(leaving, across), ft_vec3_sub(across, arriving), t);

    set_moved(self, mover, k, before,
              ft_vec3_add_scaled(ft_vec3_scale(across, t), bend, trust * t * (1 - t)));
  }
}

static void
carry_on(FtExcerpt *self, const FtMover *mover, const guint8 *is_bad, int good, int way, int n)
{
  FtVec3 pace = get_pace(self, mover, is_bad, good, -way, n);
  double rows = MOMENTUM / self->seconds;

  for (int i = 1; i <= n; i++)
    set_moved(self, mover, good + way * i, good, ft_vec3_scale(pace, way * rows * tanh(i / rows)));
}

void
ft_bridge_build(FtExcerpt *excerpt, const FtMover *mover, const guint8 *is_bad, FtRun run)
{
  int before = run.first - 1, after = run.last + 1, n = after - run.first;

  if (before >= 0 && after < excerpt->n)
    bridge_gap(excerpt, mover, is_bad, before, after);
  else if (before >= 0)
    carry_on(excerpt, mover, is_bad, before, 1, n);
  else if (after < excerpt->n)
    carry_on(excerpt, mover, is_bad, after, -1, n);
}
