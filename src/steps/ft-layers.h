/* What "rotate" or "move" adds to a clip, frame by frame. */
#pragma once

#include "ft-step.h"

/* The curves of one of those settings, each with its joint. Immutable. */
typedef struct {
  int n;
  int *joints;

  /*< private >*/
  GVariant *list;
  GArray *curves;
  struct FtLayer *layers;
  gboolean is_move;
  double fade;
  double ends[2], seam_fade; /* In source frames. */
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
