/* Gives the clip a reference frame that its body can use. */
#include "ft-recipe-files.h"
#include "ft-reference.h"
#include "ft-sl-limits.h"
#include "ft-step.h"

#include <glib/gi18n.h>

static void
read_straightened_row(const FtClip *base, gconstpointer unused, int frame, double *row)
{
  const FtJoint *root = ft_clip_get_info(base)->skeleton->joints;

  ft_clip_read_row(base, frame, row);
  for (int i = 0; i < root->order.n_axes && frame == 0; i++)
    row[root->rotation_columns[i]] = 0;
}

/* A body that counts from frame 0 turns the whole clip against hips that are turned there. */
static FtClip *
straighten_reference(FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *row = ft_clip_new_row(clip);

  ft_clip_read_row(clip, 0, row);
  if (ft_quat_angle_between(ft_row_get_rotation(info->skeleton, row, 0), FT_QUAT_IDENTITY) <=
      FT_SL_UPRIGHT_DEGREES * FT_RADIANS_PER_DEGREE)
    return ft_clip_ref(clip);
  return ft_clip_new_view(clip, info, read_straightened_row, NULL, 0);
}

FtClip *
ft_step_add_reference(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtClip *target = ft_recipe_get_target(edit->recipe);
  FtClip *model = target != NULL ? target : edit->source;

  if (info->has_reference)
    return edit->avatar.body->counts_from_frame_0 ? straighten_reference(clip) : ft_clip_ref(clip);
  if (info->n_frames == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("the clip has no frames to put a reference frame in front of"));
    return NULL;
  }
  return ft_add_reference(clip, ft_clip_get_info(model)->skeleton == info->skeleton ? model : clip,
                          edit->avatar.body);
}
