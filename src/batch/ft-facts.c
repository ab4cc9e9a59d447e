#include "ft-facts.h"

#include "ft-asset.h"
#include "ft-result.h"

const char *const ft_fact_settings[] = {"made-for", "unit", "up", "reference", "hips", NULL};

FtFacts
ft_facts_of(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const char *hips = info->skeleton->joints[info->roles->hips].label;

  if (ft_asset_of(clip) != NULL)
    return (FtFacts){0};

  FtFacts self = {ft_recipe_new(), info->skeleton_size};

  ft_recipe_set_number(&self.settings, "made-for", info->made_for);
  ft_recipe_set_number(&self.settings, "unit", info->metres_per_unit);
  ft_recipe_set_string(&self.settings, "up", ft_up_names[info->up]);
  ft_recipe_set_string(&self.settings, "reference", info->has_reference ? "first" : "none");
  /* Two joints may have one name. */
  if (ft_skeleton_find_joint(info->skeleton, hips) == info->roles->hips)
    ft_recipe_set_string(&self.settings, "hips", hips);
  return self;
}

FtClip *
ft_facts_apply(FtFacts self, FtClip *clip)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  if (self.settings == NULL)
    return ft_clip_ref(clip);
  info.skeleton_size = self.skeleton_size;

  g_autoptr(FtRecipe) known = ft_recipe_select(self.settings, ft_fact_settings);
  g_autoptr(FtClip) sized = ft_clip_new_view(clip, &info, NULL, NULL, 0);
  g_autoptr(FtResult) result = ft_result_new(sized, known, NULL, NULL);

  return ft_clip_ref(result != NULL ? result->source : clip);
}
