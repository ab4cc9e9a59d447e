#include "ft-floor-steps.h"
#include "ft-shift.h"
#include "ft-step.h"

gboolean
ft_offset_can_apply(const FtClip *clip, GError **error)
{
  return ft_shift_can_apply(clip, ft_up_get_vector(ft_clip_get_info(clip)->up), error);
}

FtClip *
ft_step_offset(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtVec3 shift = ft_vec3_scale(ft_recipe_get_vector(edit->recipe, "offset"),
                               0.001 / ft_clip_get_info(clip)->metres_per_unit);

  if (ft_vec3_length(shift) == 0)
    return ft_clip_ref(clip);
  if (!ft_shift_can_apply(clip, shift, error))
    return NULL;
  /* Second Life counts from frame 0 whatever is in it, so moving that too would move nothing. */
  return ft_shift_new(clip, ft_body_get_first_frame(edit->avatar.body, clip), shift, NULL);
}
