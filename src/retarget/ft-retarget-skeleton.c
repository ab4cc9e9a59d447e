/* The skeleton that a clip is given when it is retargeted to Second Life. */
#include "ft-detect.h"
#include "ft-retarget.h"
#include "ft-sl-skeleton.h"

static FtVec3
to_inches_at_six_decimals(FtVec3 metres)
{
  for (int axis = 0; axis < 3; axis++)
    metres.at[axis] = rint(metres.at[axis] / FT_METRES_PER_INCH * 1e6) / 1e6;
  return metres;
}

/* The middle turn, where angles lock, is one that the joint seldom takes as far as 90°. */
static void
add_channels(FtSkeleton *skeleton, FtBone bone)
{
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  const char *order = left == FT_BONE_PELVIS                          ? "YXZ"
                      : left == FT_BONE_FOREARM                       ? "YZX"
                      : left < FT_BONE_COLLAR                         ? "XZY"
                      : left >= FT_BONE_THIGH && left <= FT_BONE_TOES ? "XZY"
                                                                      : "ZYX";

  if (bone == FT_BONE_PELVIS)
    ft_skeleton_add_axes(skeleton, FT_POSITION, FT_X);
  for (const char *axis = order; *axis != '\0'; axis++)
    ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, *axis - 'X'});
}

/* The bone that each of Second Life's joints is kept as, or FT_NO_BONE. Fingers that the source
 * lacks are left to the avatar's hand pose. */
static void
choose_joints(const FtRoles *source, FtBone kept[FT_SL_N_BONES])
{
  g_autoptr(FtRoles) roles = ft_roles_copy(ft_clip_get_info(ft_sl_get_rig())->roles);

  /* Not the extra spine joints, which fold back on themselves, nor the tips of the toes. */
  roles->joints[FT_BONE_SPINE] = ft_sl_find_bone("mTorso");
  roles->joints[FT_BONE_TOES] = ft_sl_find_bone("mFootLeft");
  roles->joints[ft_bone_on_side(FT_BONE_TOES, FT_RIGHT)] = ft_sl_find_bone("mFootRight");
  for (int j = 0; j < FT_SL_N_BONES; j++)
    kept[j] = FT_NO_BONE;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    int in_hand = ft_bone_on_side(bone, FT_LEFT) - FT_BONE_THUMB;

    if (in_hand < 0 || source == NULL ||
        source->joints[bone - in_hand % FT_FINGER_BONES] != FT_NO_JOINT)
      kept[roles->joints[bone]] = bone;
  }
}

FtBone
ft_retarget_find_second_life_bone(const char *name)
{
  int joint = ft_sl_find_bone(name);
  FtBone kept[FT_SL_N_BONES];

  choose_joints(NULL, kept);
  return joint != FT_NO_JOINT ? kept[joint] : FT_NO_BONE;
}

FtClip *
ft_retarget_new_second_life(const FtRoles *source)
{
  const FtSkeleton *body = ft_clip_get_info(ft_sl_get_rig())->skeleton;
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  FtBone kept[FT_SL_N_BONES];
  int nearest_kept[FT_SL_N_BONES]; /* At or above each joint, in the new skeleton. */

  choose_joints(source, kept);
  for (int j = 0; j < FT_SL_N_BONES; j++) {
    int parent = j > 0 ? nearest_kept[body->joints[j].parent] : FT_NO_JOINT;
    const double *end = ft_sl_bones[j].end;
    int next = j + 1;

    nearest_kept[j] = parent;
    if (kept[j] == FT_NO_BONE)
      continue;
    nearest_kept[j] = ft_skeleton_add_joint(
        skeleton, body->joints[j].name, parent,
        j > 0 ? to_inches_at_six_decimals(body->joints[j].offset) : ft_vec3(0, 0, 0));
    add_channels(skeleton, kept[j]);
    while (next < FT_SL_N_BONES && kept[next] == FT_NO_BONE)
      next++;
    if (next == FT_SL_N_BONES || !ft_skeleton_is_within(body, next, j))
      ft_skeleton_add_tip(skeleton, nearest_kept[j],
                          to_inches_at_six_decimals(ft_sl_to_bvh_axes(end)));
  }

  FtClipInfo info = {.skeleton = skeleton, .frame_time = 1.0 / 30};
  g_autoptr(FtClip) raw = ft_clip_new_stored(&info, NULL);

  return ft_clip_detect(raw, NULL, TRUE);
}
