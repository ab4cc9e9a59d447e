/* Puts another take of the same file in place of its first. */
#include "ft-asset.h"
#include "ft-step.h"

FtClip *
ft_step_take(FtClip *clip, const FtEdit *edit, GError **error)
{
  const char *choice = ft_recipe_get_string(edit->recipe, "take");
  int own = ft_clip_get_info(clip)->take;
  int take = choice != NULL ? ft_clip_find_take(clip, choice, error) : own;
  FtAsset *asset = ft_asset_of(clip);

  if (take < 0)
    return NULL;
  if (take != own)
    return ft_asset_new_clip(asset, take, edit->warnings, edit->cancellable, error);
  if (asset != NULL)
    ft_warnings_extend(edit->warnings, asset->remarks, NULL);
  return ft_clip_ref(clip);
}
