#include "ft-anatomy.h"

#include "ft-fingers.h"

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

gboolean
ft_anatomy_has_pair(const FtAnatomy *self, FtBone first, FtBone last)
{
  for (FtBone bone = first; bone <= last; bone++) {
    if (ft_anatomy_get(self, bone, FT_LEFT) == FT_NO_JOINT ||
        ft_anatomy_get(self, bone, FT_RIGHT) == FT_NO_JOINT)
      return FALSE;
  }
  return TRUE;
}

FtVec3
ft_anatomy_get_middle(const FtAnatomy *self, FtBone bone, const FtTransform *world)
{
  return ft_vec3_lerp(world[ft_anatomy_get(self, bone, FT_LEFT)].position,
                      world[ft_anatomy_get(self, bone, FT_RIGHT)].position, 0.5);
}

/* Some rigs end in a joint called a neck, which is then the head. */
static int
find_head(const FtSkeleton *skeleton, const FtRoles *roles)
{
  int head = roles->neck;

  if (roles->head != FT_NO_JOINT || head == FT_NO_JOINT)
    return roles->head;
  while (head + 1 < skeleton->n_joints && skeleton->joints[head + 1].parent == head &&
         roles->sides[head + 1] == FT_CENTRE)
    head++;
  return head;
}

static void
find_trunk(FtAnatomy *self, const FtSkeleton *skeleton, const FtRoles *roles)
{
  int head = find_head(skeleton, roles);
  int neck = roles->neck != head ? roles->neck : FT_NO_JOINT;
  int above_chest = neck != FT_NO_JOINT ? neck : head;
  int chest = roles->chest;

  /* Biped rigs hang their collars on the neck, and others on a helper beside it. */
  if (above_chest != FT_NO_JOINT)
    chest =
        chest == FT_NO_JOINT
            ? skeleton->joints[above_chest].parent
            : ft_skeleton_common_ancestor(skeleton, chest, skeleton->joints[above_chest].parent);

  int waist = ft_skeleton_common_ancestor(skeleton, roles->pelvis, chest);
  int spine = chest;

  while (spine != waist && skeleton->joints[spine].parent != waist)
    spine = skeleton->joints[spine].parent;
  self->joints[FT_BONE_HIPS] = roles->pelvis;
  self->joints[FT_BONE_SPINE] = spine != chest ? spine : FT_NO_JOINT;
  self->joints[FT_BONE_CHEST] = chest != waist ? chest : FT_NO_JOINT;
  self->joints[FT_BONE_NECK] = neck;
  self->joints[FT_BONE_HEAD] = head;
}

FtAnatomy
ft_anatomy_find(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  FtAnatomy self;

  ft_clip_read_world(clip, 0, world);
  find_trunk(&self, info->skeleton, info->roles);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtLimb *arm = &info->roles->arms[side];
    const FtLimb *leg = &info->roles->legs[side];
    const int limbs[] = {arm->collar, arm->upper,  arm->middle, arm->end,
                         leg->upper,  leg->middle, leg->end,    leg->toe};

    for (size_t i = 0; i < G_N_ELEMENTS(limbs); i++)
      self.joints[ft_bone_on_side(FT_BONE_COLLAR, side) + i] = limbs[i];
    ft_fingers_find(info->skeleton, world, arm->end,
                    &self.joints[ft_bone_on_side(FT_BONE_THUMB, side)]);
  }
  return self;
}
