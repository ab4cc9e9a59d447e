#include "ft-posed-joints.h"

#include "ft-clean-up.h"
#include "ft-recipe-files.h"
#include "ft-retarget.h"
#include "ft-sl-skeleton.h"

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

static int
find_joint(const FtRecipe *recipe, const FtClip *source, const FtClip *clip, const char *name,
           GError **error)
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

void
ft_posed_names_clear(FtPosedNames *self)
{
  g_clear_pointer(&self->symmetry, g_free);
}

/* FT_NO_JOINT unless the correction is mirrored, and the joint has a place on the other side. */
static int
find_twin(FtPosedNames *self, int joint, gboolean is_for_whole_clip)
{
  if (joint == FT_NO_JOINT || is_for_whole_clip || !ft_recipe_get_flag(self->recipe, "mirror"))
    return FT_NO_JOINT;
  if (self->symmetry == NULL)
    self->symmetry = ft_symmetry_new(self->clip, FALSE);
  return self->symmetry->images[joint].twin;
}

static const FtKin *
find_kin(const FtPosedNames *self, const char *name)
{
  int joint = ft_skeleton_find_joint(ft_clip_get_info(self->source)->skeleton, name);

  if (joint == FT_NO_JOINT)
    joint = find_without_prefix(self->source, name);
  for (int i = 0; i < self->kinship->n; i++) {
    if (self->kinship->joints[i].from == joint)
      return &self->kinship->joints[i];
  }
  return NULL;
}

FtPosedJoint
ft_posed_names_find(FtPosedNames *self, const char *name, gboolean is_for_whole_clip,
                    GError **error)
{
  const FtKin *kin = find_kin(self, name);
  FtPosedJoint found =
      kin != NULL ? (FtPosedJoint){kin->to, kin->axes, self->kinship->axes}
                  : (FtPosedJoint){find_joint(self->recipe, self->source, self->clip, name, error),
                                   FT_QUAT_IDENTITY, FT_QUAT_IDENTITY};
  int twin = find_twin(self, found.joint, is_for_whole_clip);

  if (twin == FT_NO_JOINT)
    return found;

  FtQuat flip =
      ft_symmetry_get_flip_above(self->symmetry, ft_clip_get_info(self->clip)->skeleton, twin);

  return (FtPosedJoint){twin, ft_quat_multiply(ft_quat_invert(flip), found.parent_axes),
                        ft_quat_multiply(self->symmetry->flip, found.file_axes), TRUE};
}

const char *
ft_posed_names_choose(FtPosedNames *self, int joint, gboolean is_for_whole_clip)
{
  int twin = find_twin(self, joint, is_for_whole_clip);
  int named = twin != FT_NO_JOINT ? twin : joint;

  for (int i = 0; i < self->kinship->n; i++) {
    if (self->kinship->joints[i].to == named)
      return ft_clip_get_info(self->source)->skeleton->joints[self->kinship->joints[i].from].label;
  }
  return ft_clip_get_info(self->clip)->skeleton->joints[named].label;
}

FtVec3
ft_posed_joint_convert(const FtPosedJoint *self, gboolean is_move, FtVec3 amount,
                       gboolean goes_back)
{
  FtQuat axes = is_move ? self->file_axes : self->parent_axes;

  if (goes_back)
    axes = ft_quat_invert(axes);
  if (!self->is_mirrored && fabs(axes.w) == 1)
    return amount;

  FtVec3 turned = ft_quat_rotate(axes, amount);

  if (is_move)
    turned = ft_vec3_scale(turned, self->is_mirrored ? -1 : 1);
  else
    turned = ft_rotate_get_degrees(
        ft_quat_multiply(axes, ft_quat_multiply(ft_rotate_get_turn(amount), ft_quat_invert(axes))),
        turned);
  /* Or a trace of rounding would ask a hinge for a channel that it lacks. */
  return ft_vec3(round(turned.x * 1e6) / 1e6, round(turned.y * 1e6) / 1e6,
                 round(turned.z * 1e6) / 1e6);
}
