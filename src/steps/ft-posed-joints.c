#include "ft-posed-joints.h"

#include "ft-recipe-files.h"
#include "ft-retarget.h"
#include "ft-sl-skeleton.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* A map that does not fit is the retarget step's to refuse. */
static FtRoles *
map_roles(const FtJointMap *map, FtMapEnd end, const FtClip *clip)
{
  FtRoles *mapped = ft_joint_map_apply(map, end, clip, NULL);

  return mapped != NULL ? mapped : ft_roles_ref(ft_clip_get_info(clip)->roles);
}

/* A spine or neck may have several joints, of which the roles name only the lowest. */
static gboolean
lies_in_chain(const FtSkeleton *skeleton, const FtRoles *roles, int joint, FtBone lowest,
              FtBone end)
{
  return ft_skeleton_is_within(skeleton, joint, roles->joints[lowest]) &&
         ft_skeleton_is_within(skeleton, roles->joints[end], joint);
}

static int
find_counterpart(const FtRecipe *recipe, const FtClip *source, const FtClip *clip, const char *name)
{
  g_autoptr(FtJointMap) map = ft_recipe_new_joint_map(recipe, NULL);
  const FtSkeleton *skeleton = ft_clip_get_info(source)->skeleton;
  int joint = ft_skeleton_find_joint(skeleton, name);
  g_autoptr(FtRoles) from = map_roles(map, FT_MAP_SOURCE, source);
  g_autoptr(FtRoles) to =
      ft_clip_get_info(clip)->skeleton == skeleton
          ? ft_roles_ref(from)
          : map_roles(ft_recipe_targets_second_life(recipe) ? NULL : map, FT_MAP_TARGET, clip);

  if (joint == FT_NO_JOINT) {
    FtBone bone = ft_retarget_find_second_life_bone(name);

    return bone != FT_NO_BONE ? to->joints[bone] : FT_NO_JOINT;
  }
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (from->joints[bone] == joint && to->joints[bone] != FT_NO_JOINT)
      return to->joints[bone];
  }
  if (lies_in_chain(skeleton, from, joint, FT_BONE_SPINE, FT_BONE_CHEST))
    return to->joints[FT_BONE_SPINE];
  if (lies_in_chain(skeleton, from, joint, FT_BONE_NECK, FT_BONE_HEAD))
    return to->joints[FT_BONE_NECK];
  return FT_NO_JOINT;
}

/* Exporters put a rig's name in front of each joint's, as in "mixamorig:LeftArm". */
static int
find_without_prefix(const FtClip *clip, const char *name)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;

  for (int j = 0; j < skeleton->n_joints; j++) {
    const char *colon = strrchr(skeleton->joints[j].label, ':');

    if (colon != NULL && g_ascii_strcasecmp(colon + 1, name) == 0)
      return j;
  }
  return FT_NO_JOINT;
}

int
ft_posed_joint_find(const FtRecipe *recipe, const FtClip *source, const FtClip *clip,
                    const char *name, GError **error)
{
  int joint = ft_skeleton_find_joint(ft_clip_get_info(clip)->skeleton, name);

  if (joint == FT_NO_JOINT)
    joint = find_counterpart(recipe, source, clip, name);
  if (joint == FT_NO_JOINT)
    joint = find_without_prefix(clip, name);
  if (joint != FT_NO_JOINT)
    return joint;

  if (ft_skeleton_find_joint(ft_clip_get_info(source)->skeleton, name) != FT_NO_JOINT)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("“%s” is posed, but has no counterpart in the skeleton that the clip is "
                  "retargeted to"),
                name);
  else if (ft_sl_find_bone(name) != FT_NO_JOINT)
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("Second Life’s “%s” is posed, but has no counterpart in this skeleton"), name);
  else
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("there is no joint called “%s”"), name);
  return FT_NO_JOINT;
}

static void
clear_layers(gpointer data)
{
  FtLayers *self = data;

  g_array_unref(self->curves);
  g_variant_unref(self->list);
  g_free(self->joints);
}

FtLayers *
ft_layers_new(const FtClip *clip, const char *setting, const FtEdit *edit, GError **error)
{
  g_autoptr(FtLayers) self = g_atomic_rc_box_new0(FtLayers);

  self->list = g_variant_ref(ft_recipe_get(edit->recipe, setting));
  self->curves = ft_correction_curves_new(self->list, edit->notes->splice);
  self->n = (int)self->curves->len;
  self->joints = g_new0(int, self->n);
  self->fade = ft_recipe_get_fade_frames(edit->recipe, edit->source);
  for (int i = 0; i < self->n; i++) {
    self->joints[i] =
        ft_posed_joint_find(edit->recipe, edit->source, clip,
                            g_array_index(self->curves, FtCorrectionCurve, i).joint, error);
    if (self->joints[i] == FT_NO_JOINT)
      return NULL;
  }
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
  return ft_correction_curve_sample(&g_array_index(self->curves, FtCorrectionCurve, layer),
                                    ft_clip_frame_to_source(clip, frame), self->fade);
}

FtVec3
ft_layers_get_extent(const FtLayers *self, int layer)
{
  return g_array_index(self->curves, FtCorrectionCurve, layer).extent;
}

double
ft_recipe_get_fade_frames(const FtRecipe *recipe, const FtClip *source)
{
  return ft_recipe_get_number(recipe, "fade") * ft_clip_get_rate(source);
}
