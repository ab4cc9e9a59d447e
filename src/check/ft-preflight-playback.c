/* The keys that are left after the upload, as a result that can be shown and measured. */
#include "ft-anim.h"
#include "ft-preflight-parts.h"
#include "ft-sl-body.h"

FtResult *
ft_preflight_play(const FtResult *result, FtSlAnimation *animation)
{
  const FtClipInfo *saved = ft_clip_get_info(result->clip);
  g_autoptr(FtAsset) asset =
      ft_anim_to_asset(animation, ft_sl_count_steps(result->clip), saved->frame_time);
  g_autoptr(FtClip) played = ft_asset_new_clip(asset, 0, NULL, NULL, NULL);
  FtClipInfo info = *ft_clip_get_info(played);

  info.source_start = ft_clip_frame_to_source(result->clip, saved->n_frames > 1 ? 1 : 0);
  info.source_step = saved->source_step;
  info.contact_marks = saved->contact_marks;
  info.speed = saved->speed;
  info.made_for = saved->made_for;

  g_autoptr(FtClip) clip = ft_clip_new_view(played, &info, NULL, NULL, 0);
  FtAvatar avatar = {&ft_sl_body, result->avatar.size, .heels = result->avatar.heels,
                     .hover = result->avatar.hover, .seat = result->avatar.seat};

  return ft_result_new_showing(result, clip, avatar);
}
