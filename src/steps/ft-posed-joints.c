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

int
ft_posed_joint_find(const FtRecipe *recipe, const FtClip *source, const FtClip *clip,
                    const char *name, GError **error)
{
  int joint = ft_skeleton_find_joint(ft_clip_get_info(clip)->skeleton, name);

  if (joint == FT_NO_JOINT)
    joint = find_counterpart(recipe, source, clip, name);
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

const char *
ft_posed_joint_get_entry(const FtResult *result, const FtRecipe *recipe, const char *setting,
                         int joint)
{
  GVariant *list = ft_recipe_get(recipe, setting);

  for (gsize i = 0; list != NULL && i < g_variant_n_children(list); i++) {
    const char *name = NULL;

    g_variant_get_child(list, i, "(&s@(ddd))", &name, NULL);
    if (ft_posed_joint_find(result->recipe, result->source, result->unturned, name, NULL) == joint)
      return name;
  }
  return ft_clip_get_info(result->unturned)->skeleton->joints[joint].label;
}

FtClip *
ft_step_each_joint(FtClip *clip, const char *setting, FtJointStep *step, const FtEdit *edit,
                   GError **error)
{
  GVariant *list = ft_recipe_get(edit->recipe, setting);
  FtClip *result = ft_clip_ref(clip);

  for (gsize i = 0; result != NULL && list != NULL && i < g_variant_n_children(list); i++) {
    g_autoptr(FtClip) before = result;
    const char *name = NULL;
    FtVec3 amount;

    g_variant_get_child(list, i, "(&s(ddd))", &name, &amount.x, &amount.y, &amount.z);

    int joint = ft_posed_joint_find(edit->recipe, edit->source, clip, name, error);

    if (joint == FT_NO_JOINT)
      return NULL;
    result = step(before, joint, amount, edit, error);
  }
  return result;
}

/* The recipe moves a limb before the clip is resized and turned, in that clip's millimetres. */
FtVec3
ft_posed_joint_move_from_stage(const FtResult *result, FtVec3 shift)
{
  g_autoptr(FtStage) stage = ft_stage_new(result->unturned, &result->avatar);
  const FtClipInfo *info = ft_clip_get_info(result->unturned);
  FtQuat unturn = ft_quat_from_axis_angle(ft_up_get_vector(info->up),
                                          -ft_recipe_get_number(result->recipe, "turn") *
                                              FT_RADIANS_PER_DEGREE);

  return ft_vec3_scale(ft_quat_rotate(unturn, ft_stage_shift_to_clip(stage, shift)),
                       1000 * info->metres_per_unit / result->avatar.size);
}
