#include "ft-shift.h"

#include "ft-error.h"

#include <glib/gi18n.h>
#include <string.h>

/* Less than this share of a move is the noise of turning it into another frame. */
#define NEGLIGIBLE 1e-9

typedef struct {
  int joint;
  int first_frame;
  FtVec3 shift;
  gboolean varies;
  double factors[];
} Shift;

static gboolean
has_part(FtVec3 v, int axis)
{
  return v.at[axis] * v.at[axis] > NEGLIGIBLE * NEGLIGIBLE * ft_vec3_dot(v, v);
}

static gboolean
can_carry(const FtSkeleton *skeleton, int joint, FtVec3 direction)
{
  const FtJoint *joints = skeleton->joints;
  gboolean is_turned = FALSE;

  for (int j = joints[joint].parent; j != FT_NO_JOINT; j = joints[j].parent)
    is_turned |= joints[j].order.n_axes > 0;
  for (int axis = 0; axis < 3; axis++) {
    if (joints[joint].position_columns[axis] == FT_NO_COLUMN &&
        (is_turned || has_part(direction, axis)))
      return FALSE;
  }
  return TRUE;
}

/* The hips, or failing them the nearest joint above. */
static int
find_carrier(const FtClipInfo *info, FtVec3 direction)
{
  int joint = info->roles->hips;

  while (joint != FT_NO_JOINT && !can_carry(info->skeleton, joint, direction))
    joint = info->skeleton->joints[joint].parent;
  return joint;
}

gboolean
ft_shift_can_apply(const FtClip *clip, FtVec3 direction, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (find_carrier(info, direction) != FT_NO_JOINT)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
              _("the hips, “%s”, have no position channel to move the figure by"),
              info->skeleton->joints[info->roles->hips].label);
  return FALSE;
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Shift *self = data;
  const FtSkeleton *skeleton = ft_clip_get_info(base)->skeleton;
  const FtJoint *joint = &skeleton->joints[self->joint];

  ft_clip_read_row(base, frame, row);
  if (frame < self->first_frame)
    return;

  double factor = self->varies ? self->factors[frame - self->first_frame] : 1;
  FtVec3 shift = ft_vec3_scale(self->shift, factor);

  if (joint->parent != FT_NO_JOINT)
    shift = ft_quat_rotate(ft_quat_invert(ft_row_get_world(skeleton, row, joint->parent).rotation),
                           shift);
  for (int axis = 0; axis < 3; axis++) {
    int column = joint->position_columns[axis];

    if (column != FT_NO_COLUMN && has_part(shift, axis))
      row[column] = ft_round_length(row[column] + shift.at[axis]);
  }
}

FtClip *
ft_shift_new(FtClip *clip, int first_frame, FtVec3 shift, const double *factors)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize factors_size = factors != NULL ? (info->n_frames - first_frame) * sizeof *factors : 0;
  g_autofree Shift *self = g_malloc(sizeof *self + factors_size);

  *self = (Shift){find_carrier(info, shift), first_frame, shift, factors != NULL};
  g_assert(self->joint != FT_NO_JOINT);
  if (factors != NULL)
    memcpy(self->factors, factors, factors_size);
  return ft_clip_new_view(clip, info, read_row, self, sizeof *self + factors_size);
}

void
ft_row_shift_body(const FtClipInfo *info, double *row, FtVec3 shift)
{
  const FtSkeleton *skeleton = info->skeleton;
  int hips = info->roles->hips;
  FtQuat parent = ft_row_get_world(skeleton, row, skeleton->joints[hips].parent).rotation;

  ft_row_set_position(skeleton, row, hips,
                      ft_vec3_add(ft_row_get_position(skeleton, row, hips),
                                  ft_quat_rotate(ft_quat_invert(parent), shift)));
}
