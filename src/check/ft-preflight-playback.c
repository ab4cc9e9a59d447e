/* The keys that are left after the upload, as a result that can be shown and measured. */
#include "ft-anim.h"
#include "ft-preflight-parts.h"
#include "ft-sl-body.h"

/* Feet that walk in place would seem to slide, so they are measured with their travel back. */
static FtClip *
restore_travel(FtClip *uploaded, const FtResult *result)
{
  const FtClipInfo *info = ft_clip_get_info(uploaded);
  const FtClipInfo *saved = ft_clip_get_info(result->clip);

  if (!ft_recipe_get_flag(result->recipe, "in-place") || saved->n_frames != info->n_frames)
    return ft_clip_ref(uploaded);

  double *rows = g_new(double, (gsize)info->n_frames * info->skeleton->n_columns);
  g_autofree double *with = ft_clip_new_row(result->travelling);
  g_autofree double *without = ft_clip_new_row(result->clip);

  for (int frame = 0; frame < info->n_frames; frame++) {
    double *row = rows + (gsize)frame * info->skeleton->n_columns;

    ft_clip_read_row(uploaded, frame, row);
    ft_clip_read_row(result->travelling, frame, with);
    ft_clip_read_row(result->clip, frame, without);

    FtVec3 travel =
        ft_vec3_sub(ft_row_get_position(ft_clip_get_info(result->travelling)->skeleton, with, 0),
                    ft_row_get_position(saved->skeleton, without, 0));

    ft_row_set_position(info->skeleton, row, 0,
                        ft_vec3_add_scaled(ft_row_get_position(info->skeleton, row, 0), travel,
                                           saved->metres_per_unit / info->metres_per_unit));
  }
  return ft_clip_new_stored(info, rows);
}

FtResult *
ft_preflight_play(const FtResult *result, FtSlAnimation *animation)
{
  const FtClipInfo *saved = ft_clip_get_info(result->clip);
  g_autoptr(FtAsset) asset =
      ft_anim_to_asset(animation, ft_sl_count_steps(result->clip), saved->frame_time);
  g_autoptr(FtClip) played = ft_asset_new_clip(asset, 0);
  FtClipInfo info = *ft_clip_get_info(played);

  info.source_start = ft_clip_frame_to_source(result->clip, saved->n_frames > 1 ? 1 : 0);
  info.source_step = saved->source_step;
  info.made_for = saved->made_for;

  g_autoptr(FtClip) clip = ft_clip_new_view(played, &info, NULL, NULL, 0);
  g_autoptr(FtClip) travelling = restore_travel(clip, result);

  return ft_result_new_showing(result, clip, travelling,
                               (FtAvatar){&ft_sl_body, result->avatar.size});
}
