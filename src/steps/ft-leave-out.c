/* A .anim has no track for a joint that never leaves frame 0, so the avatar does not take that
 * pose. This puts such joints at rest, as the file will, before the floor is found. */
#include "ft-sl-survey.h"
#include "ft-step.h"

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const FtSkeleton *skeleton = ft_clip_get_info(base)->skeleton;
  const guint8 *is_left_out = data;

  ft_clip_read_row(base, frame, row);
  for (int j = 0; j < skeleton->n_joints; j++) {
    for (int i = 0; i < skeleton->joints[j].order.n_axes && is_left_out[j]; i++)
      row[skeleton->joints[j].rotation_columns[i]] = 0;
  }
}

static gboolean
starts_posed(const FtClip *clip)
{
  int n_joints = ft_clip_get_info(clip)->skeleton->n_joints;
  g_autofree FtTransform *first = g_new(FtTransform, n_joints);

  ft_clip_read_local(clip, 0, first);
  for (int j = 1; j < n_joints; j++) {
    if (ft_quat_angle_between(first[j].rotation, FT_QUAT_IDENTITY) > 0)
      return TRUE;
  }
  return FALSE;
}

FtClip *
ft_step_leave_out(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  /* A clip that is too long is refused, which keeps this step quick. */
  if (edit->destination->format->body != edit->avatar.body ||
      ft_sl_get_duration(clip, FT_SL_VIA_ANIM) > FT_SL_MAX_SECONDS || !starts_posed(clip))
    return ft_clip_ref(clip);

  g_autoptr(FtSlSurvey) survey = ft_sl_survey_new(clip, FT_SL_VIA_ANIM, edit->cancellable, error);
  g_autofree guint8 *is_left_out = g_new0(guint8, info->skeleton->n_joints);

  if (survey == NULL)
    return NULL;
  for (int j = 1; j < survey->n_joints; j++)
    is_left_out[j] = !survey->joints[j].moves;
  return ft_clip_new_view(clip, info, read_row, is_left_out, survey->n_joints);
}
