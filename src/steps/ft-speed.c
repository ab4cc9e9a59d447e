/* Only the clock changes here. The frame rate step then returns to the source's rate, so that a
 * change of speed and of rate together interpolate once. */
#include "ft-step.h"

double
ft_speed_get_rate(const FtRecipe *recipe, const FtClip *clip)
{
  return ft_clip_get_rate(clip) * ft_recipe_get_number(recipe, "speed");
}

FtClip *
ft_step_speed(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  double speed = ft_recipe_get_number(edit->recipe, "speed");

  /* The frames that slow motion adds may pass gimbal lock on the other side from their keys. */
  if (speed < 1)
    memset(edit->notes->turned, TRUE, FT_MAX_JOINTS);
  info.frame_time = 1 / ft_speed_get_rate(edit->recipe, clip);
  info.speed *= speed;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}
