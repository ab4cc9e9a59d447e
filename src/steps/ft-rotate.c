/* Adds a rotation to a joint in every frame. It is about the parent's axes, so an arm swings the
 * same way out from the body however it is twisted. */
#include "ft-clean-up.h"
#include "ft-step.h"

#include <glib/gi18n.h>

typedef struct {
  int joint;
  FtVec3 degrees;
} Rotate;

gboolean
ft_rotate_can_apply(const FtClip *clip, int joint, FtVec3 degrees, GError **error)
{
  const FtJoint *self = &ft_clip_get_info(clip)->skeleton->joints[joint];

  for (int i = 0; i < self->order.n_axes; i++)
    degrees.at[self->order.axes[i]] = 0;
  if (ft_vec3_length(degrees) == 0)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, _("“%s” has no channel to rotate about %c"),
              self->label, "XYZ"[ft_vec3_main_axis(degrees)]);
  return FALSE;
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  static const FtEulerOrder x_first = {3, {FT_Z, FT_Y, FT_X}};
  const Rotate *self = data;
  const FtSkeleton *skeleton = ft_clip_get_info(base)->skeleton;
  const FtJoint *joint = &skeleton->joints[self->joint];

  ft_clip_read_row(base, frame, row);
  if (frame < ft_clip_get_first_motion_frame(base))
    return;

  g_autofree double *original = g_memdup2(row, skeleton->n_columns * sizeof *row);
  FtQuat added =
      ft_quat_from_euler(&x_first, (double[]){self->degrees.z, self->degrees.y, self->degrees.x});

  /* For a hinge that is all; for other joints it is the spelling to stay near. */
  for (int i = 0; i < joint->order.n_axes; i++)
    row[joint->rotation_columns[i]] += self->degrees.at[joint->order.axes[i]];
  if (joint->order.n_axes == 3)
    ft_row_set_rotation(
        skeleton, row, self->joint,
        ft_quat_multiply(added, ft_row_get_rotation(skeleton, original, self->joint)));
  ft_row_round_changes(skeleton, row, original);
}

static FtClip *
rotate(FtClip *clip, int joint, FtVec3 degrees, const FtEdit *edit, GError **error)
{
  Rotate self = {joint, degrees};

  if (!ft_rotate_can_apply(clip, joint, degrees, error))
    return NULL;
  edit->notes->turned[joint] = TRUE;
  return ft_clip_new_view(clip, ft_clip_get_info(clip), read_row, &self, sizeof self);
}

FtClip *
ft_step_rotate(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_step_each_joint(clip, "rotate", rotate, edit, error);
}
