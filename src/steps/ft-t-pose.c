/* Writes the same motion on a skeleton that stands in a T when all its angles are zero. */
#include "ft-aligned.h"
#include "ft-calibration.h"
#include "ft-step.h"

#include <glib/gi18n.h>

gboolean
ft_t_pose_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const char *cause = edit->avatar.body->has_own_bones || ft_skin_has_surface(info->skin)
                          ? _("this body has its own rest pose, which cannot change")
                      : !info->roles->is_human || !ft_roles_have_legs(info->roles)
                          ? _("only a person’s skeleton has a T-pose")
                          : NULL;

  if (cause != NULL)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, cause);
  return cause == NULL;
}

static FtVec3
round_offset(FtVec3 offset, gconstpointer unused)
{
  double noise = 1e-9 * ft_vec3_length(offset);

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    offset.at[axis] = fabs(offset.at[axis]) > noise ? ft_round_length(offset.at[axis]) : 0;
  return offset;
}

static void
read_rounded_row(const FtClip *base, gconstpointer unused, int frame, double *row)
{
  g_autofree double *zeros = ft_clip_new_row(base);

  ft_clip_read_row(base, frame, row);
  ft_row_round_changes(ft_clip_get_info(base)->skeleton, row, zeros);
}

FtClip *
ft_step_t_pose(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  g_autoptr(FtCalibration) calibration = ft_calibration_new(clip, info.roles);
  g_autofree FtTransform *world = g_new0(FtTransform, info.skeleton->n_joints);
  FtQuat to_file = ft_quat_invert(ft_up_get_turn_to_y(info.up));

  for (int j = 0; j < info.skeleton->n_joints; j++) {
    const FtJoint *joint = &info.skeleton->joints[j];
    FtQuat above = joint->parent != FT_NO_JOINT ? world[joint->parent].rotation : FT_QUAT_IDENTITY;

    /* A joint with no channels could not turn back from any other pose. */
    world[j].rotation = joint->order.n_axes > 0 && calibration != NULL
                            ? ft_quat_multiply(to_file, calibration->t_pose[j])
                            : ft_quat_multiply(above, joint->rest);
  }

  g_autoptr(FtClip) rebased = ft_clip_new_rebased(clip, world);
  g_autoptr(FtSkeleton) skeleton =
      ft_skeleton_copy(ft_clip_get_info(rebased)->skeleton, round_offset, NULL);

  info = *ft_clip_get_info(rebased);
  info.skeleton = skeleton;
  info.skin = NULL;
  memset(edit->notes->turned, TRUE, FT_MAX_JOINTS);
  return ft_clip_new_view(rebased, &info, read_rounded_row, NULL, 0);
}
