/* The retarget step, and the skeleton that it makes for Second Life. */
#include "ft-detect.h"
#include "ft-recipe-files.h"
#include "ft-retarget.h"
#include "ft-sl-skeleton.h"
#include "ft-step.h"

#include <string.h>

static FtVec3
to_inches(FtVec3 metres)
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
  const char *order = left == FT_BONE_HIPS                            ? "YXZ"
                      : left == FT_BONE_FOREARM                       ? "YZX"
                      : left < FT_BONE_COLLAR                         ? "XZY"
                      : left >= FT_BONE_THIGH && left <= FT_BONE_TOES ? "XZY"
                                                                      : "ZYX";

  for (FtAxis axis = FT_X; axis <= FT_Z && bone == FT_BONE_HIPS; axis++)
    ft_skeleton_add_channel(skeleton, (FtChannel){FT_POSITION, axis});
  for (const char *axis = order; *axis != '\0'; axis++)
    ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, *axis - 'X'});
}

/* The bone that each of Second Life's joints is kept as, or FT_NO_BONE. Fingers that the source
 * lacks are left to the avatar's hand pose. */
static void
choose_joints(const FtAnatomy *source, FtBone kept[FT_SL_N_BONES])
{
  FtAnatomy anatomy = ft_anatomy_find(ft_sl_get_body());

  /* Not the extra spine joints, which fold back on themselves, nor the tips of the toes. */
  anatomy.joints[FT_BONE_SPINE] = ft_sl_find_bone("mTorso");
  anatomy.joints[FT_BONE_TOES] = ft_sl_find_bone("mFootLeft");
  anatomy.joints[ft_bone_on_side(FT_BONE_TOES, FT_RIGHT)] = ft_sl_find_bone("mFootRight");
  for (int j = 0; j < FT_SL_N_BONES; j++)
    kept[j] = FT_NO_BONE;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    int in_hand = ft_bone_on_side(bone, FT_LEFT) - FT_BONE_THUMB;

    if (in_hand < 0 || source == NULL ||
        source->joints[bone - in_hand % FT_FINGER_BONES] != FT_NO_JOINT)
      kept[anatomy.joints[bone]] = bone;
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
ft_retarget_new_second_life(const FtAnatomy *source)
{
  const FtSkeleton *body = ft_clip_get_info(ft_sl_get_body())->skeleton;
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
    nearest_kept[j] =
        ft_skeleton_add_joint(skeleton, body->joints[j].name, parent,
                              j > 0 ? to_inches(body->joints[j].offset) : ft_vec3(0, 0, 0));
    add_channels(skeleton, kept[j]);
    while (next < FT_SL_N_BONES && kept[next] == FT_NO_BONE)
      next++;
    if (next == FT_SL_N_BONES || !ft_skeleton_is_within(body, next, j))
      ft_skeleton_add_tip(skeleton, nearest_kept[j], to_inches(ft_vec3(end[1], end[2], end[0])));
  }

  FtClipInfo info = {.skeleton = skeleton, .frame_time = 1.0 / 30};
  g_autoptr(FtClip) raw = ft_clip_new_stored(&info, NULL);

  return ft_clip_detect(raw, TRUE);
}

/* The uploader drops a joint that it does not know, unless that joint moves. */
static gboolean
moves_unknown_joint(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSkeleton *skeleton = info->skeleton;
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
  g_autofree double *first = ft_clip_new_row(clip);
  g_autofree double *row = ft_clip_new_row(clip);

  for (int j = 0, column = 0; j < skeleton->n_joints; j++) {
    for (int i = 0; i < skeleton->joints[j].n_channels; i++, column++) {
      if (ft_sl_find_bone(skeleton->joints[j].name) == FT_NO_JOINT)
        g_array_append_val(columns, column);
    }
  }
  for (int frame = 0; frame < info->n_frames && columns->len > 0; frame++) {
    ft_clip_read_row(clip, frame, frame == 0 ? first : row);
    for (guint i = 0; i < columns->len && frame > 0; i++) {
      if (fabs(row[g_array_index(columns, int, i)] - first[g_array_index(columns, int, i)]) > 0.001)
        return TRUE;
    }
  }
  return FALSE;
}

static FtClip *
to_second_life(FtClip *clip, FtJointMap *map, const FtEdit *edit, GError **error)
{
  FtRetargetOptions options = {map, edit->source, edit->source_turn, .starts_on_spot = TRUE};
  FtAnatomy found = ft_anatomy_find(clip);
  FtAnatomy anatomy;

  if (!ft_joint_map_apply(map, FT_MAP_SOURCE, clip, &anatomy, error))
    return NULL;
  if (ft_sl_clip_matches(clip) && ft_clip_get_info(clip)->up == FT_UP_Y &&
      memcmp(&anatomy, &found, sizeof found) == 0 && !moves_unknown_joint(clip))
    return ft_clip_ref(clip);

  g_autoptr(FtClip) target = ft_retarget_new_second_life(&anatomy);

  /* Its bones are known, so a map made for another target serves too. */
  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    ft_joint_map_set(map, FT_MAP_TARGET, bone, NULL);
  return ft_retarget(clip, target, &options, edit->cancellable, error);
}

FtClip *
ft_step_retarget(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_recipe_get(edit->recipe, "retarget") == NULL)
    return ft_clip_ref(clip);

  g_autoptr(FtJointMap) map = ft_joint_map_new_for_recipe(edit->recipe, error);
  FtRetargetOptions options = {map, edit->source, edit->source_turn};

  if (map == NULL)
    return NULL;
  if (ft_recipe_targets_second_life(edit->recipe))
    return to_second_life(clip, map, edit, error);
  return ft_retarget(clip, ft_recipe_get_loaded(edit->recipe, "retarget"), &options,
                     edit->cancellable, error);
}
