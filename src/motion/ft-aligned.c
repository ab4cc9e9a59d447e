#include "ft-aligned.h"

#include "ft-memory.h"

#include <string.h>

typedef struct {
  const FtSkeleton *skeleton; /* The view's own. */
  FtTransform rest[];         /* The other one's rest pose, in the world. */
} Aligned;

static gboolean
has_rest_rotations(const FtSkeleton *skeleton)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    if (!ft_quat_is_identity(skeleton->joints[j].rest))
      return TRUE;
  }
  return FALSE;
}

static FtQuat
get_axes(const Aligned *self, int joint)
{
  return joint != FT_NO_JOINT ? self->rest[joint].rotation : FT_QUAT_IDENTITY;
}

/* A hinge or a slide along a turned axis takes all three channels. */
static void
add_joint(FtSkeleton *skeleton, const FtJoint *joint, FtQuat parents_axes, FtQuat axes)
{
  ft_skeleton_add_joint(skeleton, joint->name, joint->parent,
                        ft_quat_rotate(parents_axes, joint->offset));
  for (int i = 0; i < joint->n_channels; i++)
    ft_skeleton_add_channel(skeleton, joint->channels[i]);
  if (ft_joint_has_position(joint) && !ft_quat_is_identity(parents_axes))
    ft_skeleton_add_axes(skeleton, FT_POSITION, FT_X);
  if (joint->order.n_axes > 0 && !(ft_quat_is_identity(axes) && ft_quat_is_identity(parents_axes)))
    ft_skeleton_add_axes(skeleton, FT_ROTATION, FT_X);
}

static FtSkeleton *
align_skeleton(const Aligned *self, const FtSkeleton *old)
{
  FtSkeleton *skeleton = ft_skeleton_new_like(old);

  for (int j = 0, t = 0; j < old->n_joints; j++) {
    add_joint(skeleton, &old->joints[j], get_axes(self, old->joints[j].parent), get_axes(self, j));
    for (; t < old->n_tips && old->tips[t].next_joint <= j + 1; t++) {
      const FtTip *tip = &old->tips[t];

      ft_skeleton_add_tip(skeleton, tip->joint,
                          ft_quat_rotate(get_axes(self, tip->joint), tip->offset));
    }
  }
  return skeleton;
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Aligned *self = data;
  const FtSkeleton *old = ft_clip_get_info(base)->skeleton;
  g_autofree double *given = ft_clip_new_row(base);

  ft_clip_read_row(base, frame, given);
  memset(row, 0, self->skeleton->n_columns * sizeof *row);
  for (int j = 0, from = 0, to = 0; j < old->n_joints; j++) {
    const FtJoint *joint = &old->joints[j];
    FtQuat above = get_axes(self, joint->parent);

    for (int i = 0; i < joint->n_channels; i++)
      row[to + i] = joint->channels[i].kind == FT_SCALE ? given[from + i] : 0;
    ft_row_set_position(self->skeleton, row, j,
                        ft_quat_rotate(above, ft_row_get_position(old, given, j)));
    ft_row_set_rotation(
        self->skeleton, row, j,
        ft_quat_multiply(ft_quat_multiply(above, ft_row_get_rotation(old, given, j)),
                         ft_quat_invert(get_axes(self, j))));
    from += joint->n_channels;
    to += self->skeleton->joints[j].n_channels;
  }
}

static FtSkin *
align_skin(const Aligned *self, const FtSkin *old)
{
  FtSkin *skin = ft_skin_copy(old);

  for (FtPin *pin = skin->pins; pin < skin->pins + skin->model->nodes->len; pin++)
    pin->frame = ft_affine_multiply(ft_affine_from_turn(get_axes(self, pin->joint), 1), pin->frame);
  return skin;
}

FtClip *
ft_clip_new_rebased(FtClip *clip, const FtTransform *world)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  gsize size = sizeof(Aligned) + info.skeleton->n_joints * sizeof(FtTransform);
  g_autofree Aligned *self = g_malloc0(size);

  memcpy(self->rest, world, info.skeleton->n_joints * sizeof *world);

  g_autoptr(FtSkeleton) skeleton = align_skeleton(self, info.skeleton);
  g_autoptr(FtSkin) skin = info.skin != NULL ? align_skin(self, info.skin) : NULL;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtQuat ankle = get_axes(self, ft_roles_get(info.roles, FT_BONE_FOOT, side));

    info.soles[side].down = ft_quat_rotate(ankle, info.soles[side].down);
    info.soles[side].forward = ft_quat_rotate(ankle, info.soles[side].forward);
  }
  self->skeleton = info.skeleton = skeleton;
  info.skin = skin;
  return ft_clip_new_view(clip, &info, read_row, self, size);
}

FtClip *
ft_clip_new_aligned(FtClip *clip)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;

  if (!has_rest_rotations(skeleton))
    return ft_clip_ref(clip);

  g_autofree FtTransform *rest = ft_pose_new_world_at_rest(skeleton);

  return ft_clip_new_rebased(clip, rest);
}

FtClip *
ft_clip_store_aligned(FtClip *clip, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtClip) view = ft_clip_new_aligned(clip);

  if (view == clip)
    return g_steal_pointer(&view);

  const FtClipInfo *info = ft_clip_get_info(view);
  gsize n_columns = info->skeleton->n_columns;
  g_autofree double *zeros = ft_clip_new_row(view);
  g_autofree double *rows = ft_allocate(info->n_frames * n_columns, sizeof *rows, error);

  if (rows == NULL)
    return NULL;
  for (int frame = 0; frame < info->n_frames; frame++) {
    double *row = rows + frame * n_columns;

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    ft_clip_read_row(view, frame, row);
    if (frame > ft_clip_get_first_motion_frame(view))
      ft_row_run_on(info->skeleton, row, row - n_columns);
    ft_row_round_changes(info->skeleton, row, zeros);
  }
  return ft_clip_new_stored(info, g_steal_pointer(&rows));
}
