#include "ft-rig2d-bones.h"

#include "ft-names.h"

/* A creature's bone is minor below this share of its longest. */
#define MINOR_SHARE 0.05

typedef struct {
  const FtClipInfo *info;
  const FtSkeleton *skeleton;
  const FtRoles *roles;
  const FtTransform *world;
  double min_length;
  GArray *bones;
} Chooser;

static FtVec3
reach(const Chooser *self, int from, int to)
{
  return ft_vec3_sub(self->world[to].position, self->world[from].position);
}

static FtVec3
get_tip_offset(const Chooser *self, int tip)
{
  return ft_vec3_scale(self->skeleton->tips[tip].offset, self->info->metres_per_unit);
}

/* Returns the bone's index, or its parent's if it is too short to keep. */
static int
add_bone(Chooser *self, const char *name, FtRig2dBone bone)
{
  bone.length = ft_vec3_distance(self->world[bone.joint].position,
                                 ft_transform_point(&self->world[bone.end_joint], bone.end_offset));
  if (bone.length <= self->min_length)
    return bone.parent;
  bone.name = ft_name_make_printable(name);
  g_array_append_val(self->bones, bone);
  return (int)self->bones->len - 1;
}

static int
add_between(Chooser *self, const char *name, int parent, FtSide side, int from, int to)
{
  return add_bone(self, name,
                  (FtRig2dBone){.parent = parent, .side = side, .joint = from, .end_joint = to});
}

/* A head, hand or foot ends at the furthest joint or tip that lies about where `usual` points.
 * Rigs that have none get `usual` itself. */
static void
add_extremity(Chooser *self, const char *name, int parent, FtSide side, int joint, FtVec3 usual)
{
  const FtSkeleton *skeleton = self->skeleton;
  FtVec3 end = usual;
  double furthest = 0.3 * ft_vec3_length(usual);

  for (int i = 0; i < skeleton->n_joints + skeleton->n_tips; i++) {
    int tip = i - skeleton->n_joints;
    int owner = tip < 0 ? i : skeleton->tips[tip].joint;
    FtVec3 point = reach(self, joint, owner);

    if (tip >= 0)
      point = ft_vec3_add(point,
                          ft_quat_rotate(self->world[owner].rotation, get_tip_offset(self, tip)));

    double along = ft_vec3_dot(point, ft_vec3_normalize(usual));

    if (along > fmax(furthest, 0.75 * ft_vec3_length(point)) &&
        self->roles->parts[owner] <= FT_PART_FINGER &&
        ft_skeleton_is_within(skeleton, owner, joint)) {
      furthest = along;
      end = point;
    }
  }
  add_bone(self, name,
           (FtRig2dBone){.parent = parent,
                         .side = side,
                         .joint = joint,
                         .end_joint = joint,
                         .end_offset =
                             ft_quat_rotate(ft_quat_invert(self->world[joint].rotation), end)});
}

/* The joint under `top` that is nearest halfway up from the pelvis. */
static int
find_waist(const Chooser *self, int top)
{
  int pelvis = self->roles->joints[FT_BONE_PELVIS];
  int waist = pelvis;
  double least = INFINITY;

  for (int j = self->skeleton->joints[top].parent;
       j != FT_NO_JOINT && !ft_skeleton_is_within(self->skeleton, pelvis, j);
       j = self->skeleton->joints[j].parent) {
    double imbalance =
        fabs(ft_vec3_length(reach(self, pelvis, j)) - ft_vec3_length(reach(self, j, top)));

    if (imbalance < least) {
      least = imbalance;
      waist = j;
    }
  }
  return waist;
}

static void
add_limbs(Chooser *self, FtSide side, int chest, int hips, double leg_length)
{
  static const char *const all_names[2][6] = {
      {"left_upper_arm", "left_forearm", "left_hand", "left_thigh", "left_shin", "left_foot"},
      {"right_upper_arm", "right_forearm", "right_hand", "right_thigh", "right_shin", "right_foot"},
  };
  const char *const *names = all_names[side];
  FtLimb arm = ft_roles_get_arm(self->roles, side);
  FtLimb leg = ft_roles_get_leg(self->roles, side);
  FtVec3 hand =
      ft_vec3_scale(ft_vec3_normalize(reach(self, arm.middle, arm.end)), 0.17 * leg_length);
  int bone = add_between(self, names[0], chest, side, arm.upper, arm.middle);

  bone = add_between(self, names[1], bone, side, arm.middle, arm.end);
  add_extremity(self, names[2], bone, side, arm.end, hand);

  bone = add_between(self, names[3], hips, side, leg.upper, leg.middle);
  bone = add_between(self, names[4], bone, side, leg.middle, leg.end);
  if (leg.toe == FT_NO_JOINT || add_between(self, names[5], bone, side, leg.end, leg.toe) == bone)
    add_extremity(self, names[5], bone, side, leg.end,
                  ft_vec3(0, -0.07 * leg_length, 0.15 * leg_length));
}

static void
choose_for_person(Chooser *self)
{
  const FtRoles *roles = self->roles;
  double leg_length = ft_limb_get_length(ft_roles_get_leg(roles, FT_LEFT), self->world);
  int head = roles->joints[FT_BONE_HEAD];
  int neck = roles->joints[FT_BONE_NECK] != FT_NO_JOINT ? roles->joints[FT_BONE_NECK] : head;
  int top = neck != FT_NO_JOINT ? neck : ft_roles_get_arm_fork(roles, self->skeleton);
  int waist = find_waist(self, top);

  self->min_length = 0.01 * leg_length;

  int hips =
      add_between(self, "hips", FT_RIG2D_NO_BONE, FT_CENTRE, roles->joints[FT_BONE_PELVIS], waist);
  int chest = add_between(self, "chest", hips, FT_CENTRE, waist, top);

  if (head != FT_NO_JOINT)
    add_extremity(self, "head", add_between(self, "neck", chest, FT_CENTRE, neck, head), FT_CENTRE,
                  head, ft_vec3(0, 0.22 * leg_length, 0));
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    add_limbs(self, side, chest, hips != FT_RIG2D_NO_BONE ? hips : chest, leg_length);
}

static gboolean
is_major(const Chooser *self, int joint)
{
  return joint != FT_NO_JOINT && (self->roles->parts[joint] == FT_PART_BODY ||
                                  self->roles->parts[joint] == FT_PART_APPENDAGE);
}

/* Every bone but fingers, face, props and the very short, each named after the joint that turns
 * it. */
static void
choose_for_creature(Chooser *self)
{
  const FtSkeleton *skeleton = self->skeleton;
  g_autofree int *bone_to = g_new(int, skeleton->n_joints);

  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;

    if (is_major(self, parent) && is_major(self, j))
      self->min_length =
          fmax(self->min_length, MINOR_SHARE * ft_vec3_length(reach(self, parent, j)));
  }
  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;

    bone_to[j] = parent != FT_NO_JOINT ? bone_to[parent] : FT_RIG2D_NO_BONE;
    if (is_major(self, parent) && is_major(self, j))
      bone_to[j] = add_between(self, skeleton->joints[parent].label, bone_to[parent],
                               self->roles->sides[j], parent, j);
  }
  for (int t = 0; t < skeleton->n_tips; t++) {
    int j = skeleton->tips[t].joint;

    if (is_major(self, j))
      add_bone(self, skeleton->joints[j].label,
               (FtRig2dBone){.parent = bone_to[j],
                             .side = self->roles->sides[j],
                             .joint = j,
                             .end_joint = j,
                             .end_offset = get_tip_offset(self, t)});
  }
}

GArray *
ft_rig2d_choose_bones(const FtClipInfo *info, const FtTransform *standing)
{
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(FtRig2dBone));
  Chooser self = {info, info->skeleton, info->roles, standing, 1e-9, bones};

  if (info->roles->is_human && ft_roles_get_arm_fork(info->roles, info->skeleton) != FT_NO_JOINT)
    choose_for_person(&self);
  else
    choose_for_creature(&self);

  g_autofree char **names = g_new0(char *, bones->len + 1);

  for (guint i = 0; i < bones->len; i++)
    names[i] = g_array_index(bones, FtRig2dBone, i).name;
  ft_names_make_unique(names);
  for (guint i = 0; i < bones->len; i++)
    g_array_index(bones, FtRig2dBone, i).name = names[i];
  return bones;
}
