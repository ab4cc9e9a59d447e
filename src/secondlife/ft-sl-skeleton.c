#include "ft-sl-skeleton.h"

#include "ft-detect.h"

#include <string.h>

int
ft_sl_find_bone(const char *name)
{
  const char *bare = g_str_has_prefix(name, "avatar_") ? name + strlen("avatar_") : name;

  for (int i = 0; i < FT_SL_N_BONES; i++) {
    if (g_str_equal(ft_sl_bones[i].name, bare) || g_strcmp0(ft_sl_bones[i].alias, name) == 0)
      return i;
  }
  return FT_NO_JOINT;
}

gboolean
ft_sl_names_match(const FtSkeleton *skeleton)
{
  int n_known = 0;

  if (ft_sl_find_bone(skeleton->joints[0].name) != 0)
    return FALSE;
  for (int j = 0; j < skeleton->n_joints; j++)
    n_known += ft_sl_find_bone(skeleton->joints[j].name) != FT_NO_JOINT;
  /* A whole classic set counts even among Poser's fingers and eyes. */
  return 2 * n_known > skeleton->n_joints || n_known >= 19;
}

gboolean
ft_sl_clip_matches(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  return fabs(info->metres_per_unit / FT_METRES_PER_INCH - 1) < 0.01 &&
         ft_sl_names_match(info->skeleton);
}

static gpointer
build_rig(gpointer unused)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();

  for (int i = 0; i < FT_SL_N_BONES; i++) {
    const FtSlBone *bone = &ft_sl_bones[i];

    ft_skeleton_add_joint(skeleton, bone->name, bone->parent,
                          i == 0 ? ft_vec3(0, FT_SL_PELVIS_METRES, 0)
                                 : ft_sl_to_bvh_axes(bone->position));
    if (i + 1 == FT_SL_N_BONES || ft_sl_bones[i + 1].parent != i)
      ft_skeleton_add_tip(skeleton, i, ft_sl_to_bvh_axes(bone->end));
  }

  FtClipInfo info = {.skeleton = skeleton, .frame_time = 1.0 / 30};
  g_autoptr(FtClip) raw = ft_clip_new_stored(&info, NULL);
  g_autoptr(FtClip) detected = ft_clip_detect(raw, NULL, TRUE);

  info = *ft_clip_get_info(detected);
  info.soles[FT_LEFT].meets_toe = info.soles[FT_RIGHT].meets_toe = TRUE;
  return ft_clip_new_view(raw, &info, NULL, NULL, 0);
}

FtClip *
ft_sl_get_rig(void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once(&once, build_rig, NULL);
}
