#include "ft-shift.h"
#include "ft-step.h"

static FtVec3
get_shift(const FtClip *clip, const FtEdit *edit)
{
  return ft_vec3_scale(ft_recipe_get_vector(edit->recipe, "offset"),
                       0.001 / ft_clip_get_info(clip)->metres_per_unit);
}

gboolean
ft_offset_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_shift_can_apply(clip,
                            ft_recipe_get(edit->recipe, "offset") != NULL
                                ? get_shift(clip, edit)
                                : ft_up_get_vector(ft_clip_get_info(clip)->up),
                            error);
}

FtClip *
ft_step_offset(FtClip *clip, const FtEdit *edit, GError **error)
{
  /* For a body that counts from frame 0, moving that too would move nothing. */
  return ft_shift_new(clip, ft_body_get_first_frame(edit->avatar.body, clip), get_shift(clip, edit),
                      NULL);
}
