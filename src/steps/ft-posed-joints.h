/* Which joint an entry of "rotate" or "move" means. An edit follows its bone, so that it outlasts a
 * change of skeleton. */
#pragma once

#include "ft-step.h"

/* The joint of `clip`, which `recipe` made of `source`, that has this name; else the one that turns
 * the same bone as the source's or Second Life's joint of this name; else FT_NO_JOINT. */
int ft_posed_joint_find(const FtRecipe *recipe, const FtClip *source, const FtClip *clip,
                        const char *name, GError **error);

/* The curves of one of those settings, each with its joint. Immutable. */
typedef struct {
  int n;
  int *joints;

  /*< private >*/
  GVariant *list;
  GArray *curves;
  double fade;
} FtLayers;

FtLayers *ft_layers_new(const FtClip *clip, const char *setting, const FtEdit *edit,
                        GError **error);
void ft_layers_unref(FtLayers *self);

/* What a layer adds in a frame of the clip that it was made for. */
FtVec3 ft_layers_sample(const FtLayers *self, int layer, const FtClip *clip, int frame);

/* The most that it adds along each axis, either way. */
FtVec3 ft_layers_get_extent(const FtLayers *self, int layer);

/* The "fade" setting in frames of the source. */
double ft_recipe_get_fade_frames(const FtRecipe *recipe, const FtClip *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtLayers, ft_layers_unref)
