/* Adds rotations to joints. Each is about the parent's axes, so an arm swings the same way out from
 * the body however it is twisted. */
#include "ft-clean-up.h"
#include "ft-layers.h"

#include <glib/gi18n.h>

static const FtEulerOrder x_first = {3, {FT_Z, FT_Y, FT_X}};

FtQuat
ft_rotate_get_turn(FtVec3 degrees)
{
  return ft_quat_from_euler(&x_first, (double[]){degrees.z, degrees.y, degrees.x});
}

FtVec3
ft_rotate_get_degrees(FtQuat turn, FtVec3 near)
{
  double degrees[] = {near.z, near.y, near.x};

  ft_quat_to_euler_near(turn, &x_first, degrees);
  return ft_vec3(degrees[2], degrees[1], degrees[0]);
}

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
rotate(const FtSkeleton *skeleton, double *row, int index, FtVec3 degrees)
{
  const FtJoint *joint = &skeleton->joints[index];
  FtQuat before = ft_row_get_rotation(skeleton, row, index);

  /* For a hinge that is all; for other joints it is the spelling to stay near. */
  for (int i = 0; i < joint->order.n_axes; i++)
    row[joint->rotation_columns[i]] += degrees.at[joint->order.axes[i]];
  if (joint->order.n_axes == 3)
    ft_row_set_rotation(skeleton, row, index,
                        ft_quat_multiply(ft_rotate_get_turn(degrees), before));
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const FtLayers *layers = data;
  const FtSkeleton *skeleton = ft_clip_get_info(base)->skeleton;

  ft_clip_read_row(base, frame, row);

  g_autofree double *original = g_memdup2(row, skeleton->n_columns * sizeof *row);

  for (int i = 0; i < layers->n; i++) {
    FtVec3 degrees = ft_layers_sample(layers, i, base, frame);

    if (ft_vec3_length(degrees) > 0)
      rotate(skeleton, row, layers->joints[i], degrees);
  }
  ft_row_round_changes(skeleton, row, original);
}

FtClip *
ft_step_rotate(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtLayers) layers = ft_layers_new(clip, "rotate", edit, error);

  for (int i = 0; layers != NULL && i < layers->n; i++) {
    if (!ft_rotate_can_apply(clip, layers->joints[i], ft_layers_get_extent(layers, i), error))
      return NULL;
    edit->notes->turned[layers->joints[i]] = TRUE;
  }
  if (layers == NULL)
    return NULL;
  return ft_clip_new_view_full(clip, ft_clip_get_info(clip), read_row, g_steal_pointer(&layers),
                               (GDestroyNotify)ft_layers_unref);
}
