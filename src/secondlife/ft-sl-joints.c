#include "ft-sl-joints.h"

#include <string.h>

#define FIRST_ATTACHMENT (FT_SL_N_BONES + FT_SL_N_VOLUMES)

const char *const ft_sl_group_names[] = {"all",  "upper-body", "lower-body", "hands",
                                         "face", "ankles",     "hold-all",   NULL};

const char *
ft_sl_joint_get_name(int joint)
{
  return joint < FT_SL_N_BONES      ? ft_sl_bones[joint].name
         : joint < FIRST_ATTACHMENT ? ft_sl_volumes[joint - FT_SL_N_BONES].name
                                    : ft_sl_attachments[joint - FIRST_ATTACHMENT].name;
}

static int
find_among_others(const char *name, int (*compare)(const char *, const char *))
{
  g_autofree char *spaced = g_strdelimit(g_strdup(name), "_", ' ');

  for (int joint = FT_SL_N_BONES; joint < FT_SL_N_JOINTS; joint++) {
    if (compare(ft_sl_joint_get_name(joint), joint < FIRST_ATTACHMENT ? name : spaced) == 0)
      return joint;
  }
  return FT_NO_JOINT;
}

int
ft_sl_find_joint(const char *name)
{
  int bone = ft_sl_find_bone(name);

  return bone != FT_NO_JOINT ? bone : find_among_others(name, strcmp);
}

int
ft_sl_guess_joint(const char *name)
{
  int exact = ft_sl_find_joint(name);

  for (int bone = 0; bone < FT_SL_N_BONES && exact == FT_NO_JOINT; bone++) {
    const char *alias = ft_sl_bones[bone].alias;

    if (g_ascii_strcasecmp(ft_sl_bones[bone].name, name) == 0 ||
        (alias != NULL && g_ascii_strcasecmp(alias, name) == 0))
      return bone;
  }
  return exact != FT_NO_JOINT ? exact : find_among_others(name, g_ascii_strcasecmp);
}

int
ft_sl_skeleton_find_joint(const FtSkeleton *skeleton, int joint)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    if (ft_sl_find_joint(skeleton->joints[j].name) == joint)
      return j;
  }
  return FT_NO_JOINT;
}

/* Itself, or the bone that it rides on; FT_NO_JOINT for a point on the screen. */
static int
get_bone(int joint)
{
  if (joint < FT_SL_N_BONES)
    return joint;
  return ft_sl_find_bone(joint < FIRST_ATTACHMENT
                             ? ft_sl_volumes[joint - FT_SL_N_BONES].bone
                             : ft_sl_attachments[joint - FIRST_ATTACHMENT].bone);
}

FtVec3
ft_sl_joint_get_offset(int joint)
{
  return ft_sl_to_bvh_axes(joint < FT_SL_N_BONES ? ft_sl_bones[joint].position
                           : joint < FIRST_ATTACHMENT
                               ? ft_sl_volumes[joint - FT_SL_N_BONES].position
                               : ft_sl_attachments[joint - FIRST_ATTACHMENT].position);
}

gboolean
ft_sl_name_keeps_axes(const char *name)
{
  int joint = ft_sl_find_joint(name);

  return joint >= FT_SL_N_BONES && (joint < FIRST_ATTACHMENT || strchr(name, '_') == NULL);
}

char *
ft_sl_mirror_name(const char *name)
{
  static const char *const sides[][2] = {{"Left", "Right"}, {"LEFT", "RIGHT"}, {"left", "right"}};
  GString *mirrored = g_string_new(name);

  /* As in "L_HAND", "L Forearm" and "lShldr". */
  if (g_regex_match_simple("^([LR][_ ]|[lr][A-Z])", name, G_REGEX_RAW, 0))
    *mirrored->str = "RLrl"[strcspn("LRlr", (char[]){*name, '\0'})];
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
    if (g_string_replace(mirrored, sides[i][0], sides[i][1], 1) == 0)
      g_string_replace(mirrored, sides[i][1], sides[i][0], 1);
  }
  return g_string_free(mirrored, FALSE);
}

static gboolean
hangs_from(int joint, const char *prefix)
{
  int bone = joint != FT_NO_JOINT ? get_bone(joint) : FT_NO_JOINT;

  while (bone != FT_NO_JOINT && !g_str_has_prefix(ft_sl_bones[bone].name, prefix))
    bone = ft_sl_bones[bone].parent;
  return bone != FT_NO_JOINT;
}

gboolean
ft_sl_group_has(FtSlGroup group, int joint)
{
  switch (group) {
  case FT_SL_UPPER_BODY:
    return hangs_from(joint, "mSpine1");
  case FT_SL_LOWER_BODY:
    return hangs_from(joint, "mPelvis") && !hangs_from(joint, "mSpine1");
  case FT_SL_HANDS:
    return hangs_from(joint, "mWrist");
  case FT_SL_FACE:
    return hangs_from(joint, "mFace") || hangs_from(joint, "mEye");
  case FT_SL_ANKLES:
    return hangs_from(joint, "mAnkle");
  default:
    return TRUE;
  }
}
