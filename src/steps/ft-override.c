/* Puts the user's word in place of what was detected. No number changes. */
#include "ft-detect.h"
#include "ft-root-position.h"
#include "ft-step.h"

#include <glib/gi18n.h>

FtClip *
ft_settle_rate(FtClip *clip, const FtRecipe *recipe)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  if (!info.rate_is_guess || ft_recipe_get(recipe, "source-fps") == NULL)
    return ft_clip_ref(clip);
  info.frame_time = ft_round_length(1 / ft_recipe_get_number(recipe, "source-fps"));
  info.rate_is_guess = FALSE;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}

FtClip *
ft_step_override(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtClip) timed = ft_settle_rate(clip, edit->recipe);
  FtClipInfo info = *ft_clip_get_info(timed);
  const char *reference = ft_recipe_get_string(edit->recipe, "reference");
  const char *hips_name = ft_recipe_get_string(edit->recipe, "hips");
  const char *root_position = ft_recipe_get_string(edit->recipe, "root-position");
  double unit = ft_recipe_get_number(edit->recipe, "unit");
  double made_for = ft_recipe_get_number(edit->recipe, "made-for");
  int up = ft_recipe_get_choice(edit->recipe, "up");
  g_autoptr(FtRoles) roles = NULL;

  if (hips_name != NULL) {
    int hips = ft_skeleton_find_joint(info.skeleton, hips_name);

    if (hips == FT_NO_JOINT) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there is no joint called “%s”"), hips_name);
      return NULL;
    }
    roles = ft_roles_copy(info.roles);
    roles->hips = hips;
    info.roles = roles;
  }
  if (reference != NULL) {
    info.has_reference = g_str_equal(reference, "first") && info.n_frames > 1;
    info.source_start = info.has_reference ? 1 : 0;
  }
  if (timed == clip && ft_recipe_get(edit->recipe, "source-fps") != NULL)
    ft_warn(edit->warnings, "rate-ignored",
            _("the file states its frame rate, so the one given for it is ignored"));
  if (made_for > 0)
    info.made_for = made_for;
  if (unit > 0)
    info.metres_per_unit = unit;
  if (up >= 0 && (FtUp)up != info.up) {
    info.up = up;
    ft_detect_soles(clip, &info);
  }

  g_autoptr(FtClip) read = ft_clip_new_view(clip, &info, NULL, NULL, 0);

  return ft_root_read_as(read, root_position != NULL ? g_str_equal(root_position, "offset")
                                                     : info.skeleton->root_adds);
}
