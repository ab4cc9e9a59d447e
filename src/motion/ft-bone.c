#include "ft-bone.h"

#define BONES_A_SIDE (FT_BONE_RIGHT_COLLAR - FT_BONE_COLLAR)

FtSide
ft_bone_get_side(FtBone bone)
{
  return bone < FT_BONE_COLLAR ? FT_CENTRE : bone < FT_BONE_RIGHT_COLLAR ? FT_LEFT : FT_RIGHT;
}

FtBone
ft_bone_on_side(FtBone bone, FtSide side)
{
  FtSide own = ft_bone_get_side(bone);

  return own == FT_CENTRE ? bone : bone + ((side == FT_RIGHT) - (own == FT_RIGHT)) * BONES_A_SIDE;
}

FtBone
ft_bone_get_next(FtBone bone)
{
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  gboolean is_long = left >= FT_BONE_THUMB ? (left - FT_BONE_THUMB + 1) % FT_FINGER_BONES != 0
                                           : left == FT_BONE_UPPER_ARM || left == FT_BONE_FOREARM ||
                                                 left == FT_BONE_THIGH || left == FT_BONE_SHIN;

  return is_long ? bone + 1 : FT_NO_BONE;
}

char *
ft_bone_get_key(FtBone bone)
{
  static const char *const sides[] = {"left-", "right-", ""};
  static const char *const fingers[] = {"thumb", "index", "middle", "ring", "little"};
  static const char *const bones[] = {"hips",   "spine",     "chest",   "neck", "head",
                                      "collar", "upper-arm", "forearm", "hand", "thigh",
                                      "shin",   "foot",      "toes"};
  const char *side = sides[ft_bone_get_side(bone)];
  FtBone left = ft_bone_on_side(bone, FT_LEFT);
  int in_hand = left - FT_BONE_THUMB;

  if (in_hand < 0)
    return g_strconcat(side, bones[left], NULL);
  return g_strdup_printf("%s%s-%d", side, fingers[in_hand / FT_FINGER_BONES],
                         in_hand % FT_FINGER_BONES + 1);
}
