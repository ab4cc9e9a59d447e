#include "ft-posing.h"

#include "ft-clean-up.h"
#include "ft-figure.h"
#include "ft-layers.h"
#include "ft-posed-joints.h"
#include "ft-symmetry.h"

/* A figure that stands this near to square is taken to, so that twins get round numbers. */
#define SQUARE_COSINE 0.95

static FtPosedNames
get_names(const FtResult *result)
{
  return (FtPosedNames){result->recipe, result->source, result->unturned, &result->kinship};
}

int
ft_posing_find_joint(const FtResult *result, FtCorrection entry)
{
  g_auto(FtPosedNames) names = get_names(result);

  return ft_posed_names_find(&names, entry.joint, ft_correction_is_for_whole_clip(&entry), NULL)
      .joint;
}

/* Under the name that the recipe has for the joint already, if it has one. */
static FtCorrection
find_slot(FtPosing self, const FtResult *result, const FtRecipe *recipe, FtPosedJoint *posed)
{
  g_auto(FtPosedNames) names = get_names(result);
  GVariant *list = ft_recipe_get(recipe, self.setting);
  FtCorrection slot = {.frames = self.frames, .is_key = self.is_key};
  gboolean is_whole = ft_correction_is_for_whole_clip(&slot);

  for (int i = 0, n = ft_entries_count(list); i <= n; i++) {
    slot.joint = i < n ? ft_correction_get(list, i).joint
                       : ft_posed_names_choose(&names, self.joint, is_whole);
    *posed = ft_posed_names_find(&names, slot.joint, is_whole, NULL);
    if (posed->joint == self.joint)
      break;
  }
  return slot;
}

static FtVec3
round_amount(FtVec3 amount, double parts, double most)
{
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    amount.at[axis] = CLAMP(round(amount.at[axis] * parts) / parts + 0.0, -most, most);
  return amount;
}

FtVec3
ft_posing_get(FtPosing self, const FtResult *result, const FtRecipe *recipe)
{
  FtPosedJoint posed = {0};
  FtVec3 amount =
      ft_recipe_get_correction(recipe, self.setting, find_slot(self, result, recipe, &posed),
                               &result->splice, ft_recipe_get_fade_frames(recipe, result->source));

  /* Coarser than it is stored, so that what was typed comes back from other axes. */
  return round_amount(
      ft_posed_joint_convert(&posed, g_str_equal(self.setting, "move"), amount, FALSE), 1e2,
      INFINITY);
}

void
ft_posing_set(FtPosing self, const FtResult *result, FtRecipe **recipe, FtVec3 amount)
{
  FtPosedJoint posed = {0};
  FtCorrection correction = find_slot(self, result, *recipe, &posed);

  correction.amount =
      round_amount(ft_posed_joint_convert(&posed, g_str_equal(self.setting, "move"), amount, TRUE),
                   1e4, ft_setting_find(self.setting)->maximum);
  ft_recipe_set_correction(recipe, self.setting, correction, &result->splice);
}

/* Takes the result's world back to the one in which its corrections were made. */
static FtQuat
get_unturn(const FtResult *result)
{
  return ft_quat_from_axis_angle(ft_up_get_vector(ft_clip_get_info(result->unturned)->up),
                                 -result->turn);
}

static FtVec3
reflect_move(const FtResult *result, const FtSymmetry *symmetry, FtVec3 amount, int frame)
{
  const FtClipInfo *info = ft_clip_get_info(result->unturned);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  FtBone paired = ft_roles_have_legs(info->roles) ? FT_BONE_THIGH : FT_BONE_UPPER_ARM;

  if (!ft_roles_have_pair(info->roles, paired, paired))
    return ft_flip_apply(symmetry->flip, amount);
  ft_clip_read_world(result->unturned, frame, world);

  FtVec3 across = ft_pose_get_direction(world, ft_roles_get(info->roles, paired, FT_LEFT),
                                        ft_roles_get(info->roles, paired, FT_RIGHT));

  return ft_vec3_reflect(amount,
                         ft_vec3_snap(ft_quat_rotate(get_unturn(result), across), SQUARE_COSINE));
}

void
ft_posing_set_twin(FtPosing self, const FtResult *result, FtRecipe **recipe, FtVec3 amount,
                   int frame)
{
  const FtClip *clip = result->unturned;
  g_autofree FtSymmetry *symmetry = ft_symmetry_new(clip, FALSE);
  int twin = symmetry->images[self.joint].twin;

  if (twin == FT_NO_JOINT || twin == self.joint)
    return;
  self.joint = twin;
  if (g_str_equal(self.setting, "move")) {
    if (ft_move_can_apply(clip, twin, NULL))
      ft_posing_set(self, result, recipe, reflect_move(result, symmetry, amount, frame));
    return;
  }

  FtQuat flip = ft_symmetry_get_flip_above(symmetry, ft_clip_get_info(clip)->skeleton, twin);
  FtQuat turn =
      ft_quat_multiply(ft_quat_invert(flip), ft_quat_multiply(ft_rotate_get_turn(amount), flip));
  FtVec3 degrees = ft_rotate_get_degrees(turn, ft_quat_rotate(ft_quat_invert(flip), amount));

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    if (!ft_rotate_can_apply(clip, twin, ft_vec3_along(axis, 1), NULL))
      degrees.at[axis] = 0;
  }
  ft_posing_set(self, result, recipe, degrees);
}

/* The recipe moves a limb before the clip is resized and turned, in that clip's millimetres. */
FtVec3
ft_posing_move_from_stage(const FtResult *result, FtVec3 shift)
{
  g_autoptr(FtStage) stage = ft_stage_new(result->unturned, &result->avatar);

  return ft_vec3_scale(ft_quat_rotate(get_unturn(result), ft_stage_shift_to_clip(stage, shift)),
                       1000 * ft_clip_get_info(result->unturned)->metres_per_unit /
                           result->avatar.size);
}

void
ft_posing_get_axes(const FtResult *result, int joint, int frame, FtVec3 axes[3])
{
  const FtClipInfo *info = ft_clip_get_info(result->unturned);
  const FtJoint *own = &info->skeleton->joints[joint];
  g_autoptr(FtStage) stage = ft_stage_new(result->unturned, &result->avatar);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);

  ft_clip_read_world(result->unturned, frame, world);

  FtQuat above = own->parent != FT_NO_JOINT ? world[own->parent].rotation : FT_QUAT_IDENTITY;

  /* The turn went into the figure's topmost joint, after that joint's own correction. */
  if (joint <= ft_figure_find(info).turner)
    above = ft_quat_multiply(ft_quat_invert(get_unturn(result)), above);
  if (own->order.n_axes < 3)
    above = ft_quat_multiply(above, own->rest);
  ft_quat_get_axes(above, axes);
  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    axes[axis] = ft_vec3_normalize(ft_stage_shift_from_clip(stage, axes[axis]));
}
