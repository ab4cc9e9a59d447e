#include "ft-layers.h"

#include "ft-posed-joints.h"

#include <math.h>

#define LEAST_SEAM_SECONDS 0.25

struct FtLayer {
  FtPosedJoint posed;
  FtVec3 at_ends[2]; /* What each end of a loop lacks of the other. */
};

static void
clear_layers(gpointer data)
{
  FtLayers *self = data;

  g_array_unref(self->curves);
  g_variant_unref(self->list);
  g_free(self->joints);
  g_free(self->layers);
}

static const FtCorrectionCurve *
get_curve(const FtLayers *self, int layer)
{
  return &g_array_index(self->curves, FtCorrectionCurve, layer);
}

/* A correction that reaches one end of a loop fades on across the seam. Closing the seam would
 * otherwise take it for a jump, and spread its opposite over the whole clip. */
static void
wrap_round(FtLayers *self, const FtClip *clip, const FtEdit *edit)
{
  self->ends[0] = ft_clip_frame_to_source(clip, ft_clip_get_first_motion_frame(clip));
  self->ends[1] = ft_clip_frame_to_source(clip, ft_clip_get_info(clip)->n_frames - 1);
  self->seam_fade = fmin(fmax(self->fade, LEAST_SEAM_SECONDS * ft_clip_get_rate(edit->source)),
                         fabs(self->ends[1] - self->ends[0]));
  for (int i = 0; i < self->n; i++) {
    FtVec3 first = ft_correction_curve_sample(get_curve(self, i), self->ends[0], self->fade);
    FtVec3 last = ft_correction_curve_sample(get_curve(self, i), self->ends[1], self->fade);

    if (ft_vec3_length(first) < ft_vec3_length(last))
      self->layers[i].at_ends[0] = ft_vec3_sub(last, first);
    else
      self->layers[i].at_ends[1] = ft_vec3_sub(first, last);
  }
}

FtLayers *
ft_layers_new(const FtClip *clip, const char *setting, const FtEdit *edit, GError **error)
{
  g_autoptr(FtLayers) self = g_atomic_rc_box_new0(FtLayers);
  g_auto(FtPosedNames) names = {edit->recipe, edit->source, clip, &edit->notes->kinship};

  self->list = g_variant_ref(ft_recipe_get(edit->recipe, setting));
  self->curves = ft_correction_curves_new(self->list, &edit->notes->splice);
  self->n = (int)self->curves->len;
  self->joints = g_new0(int, self->n);
  self->layers = g_new0(struct FtLayer, self->n);
  self->is_move = g_str_equal(setting, "move");
  self->fade = ft_recipe_get_fade_frames(edit->recipe, edit->source);
  for (int i = 0; i < self->n; i++) {
    const FtCorrectionCurve *curve = get_curve(self, i);

    self->layers[i].posed =
        ft_posed_names_find(&names, curve->joint, curve->is_for_whole_clip, error);
    self->joints[i] = self->layers[i].posed.joint;
    if (self->joints[i] == FT_NO_JOINT)
      return NULL;
  }
  if (ft_recipe_get_flag(edit->recipe, "loop"))
    wrap_round(self, clip, edit);
  return g_steal_pointer(&self);
}

void
ft_layers_unref(FtLayers *self)
{
  g_atomic_rc_box_release_full(self, clear_layers);
}

FtVec3
ft_layers_sample(const FtLayers *self, int layer, const FtClip *clip, int frame)
{
  if (frame < ft_clip_get_first_motion_frame(clip))
    return ft_vec3(0, 0, 0);

  double at = ft_clip_frame_to_source(clip, frame);
  FtVec3 amount = ft_correction_curve_sample(get_curve(self, layer), at, self->fade);

  for (int end = 0; end < 2; end++) {
    if (fabs(at - self->ends[end]) < self->seam_fade)
      amount = ft_vec3_add_scaled(amount, self->layers[layer].at_ends[end],
                                  ft_ease(1 - fabs(at - self->ends[end]) / self->seam_fade));
  }
  return ft_vec3_length(amount) > 0
             ? ft_posed_joint_convert(&self->layers[layer].posed, self->is_move, amount, FALSE)
             : amount;
}

FtVec3
ft_layers_get_extent(const FtLayers *self, int layer)
{
  return get_curve(self, layer)->extent;
}

double
ft_recipe_get_fade_frames(const FtRecipe *recipe, const FtClip *source)
{
  return ft_recipe_get_number(recipe, "fade") * ft_clip_get_rate(source);
}
