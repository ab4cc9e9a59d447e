#include "ft-symmetry.h"

#include "ft-aligned.h"
#include "ft-figure.h"
#include "ft-standing.h"
#include "ft-twins.h"

/* Twins that differ by less than this were meant to be alike. */
#define SAME_ANGLE (0.5 * FT_RADIANS_PER_DEGREE)
/* Against the standing pose's say, which runs from 0 to 1. */
#define BONES_SAY 2
#define PARENTS_SAY 0.25
/* A rig with this share of its bones along one axis may give each joint axes of its own. */
#define ONE_AXIS_SHARE 0.7

/* A bone that leaves a joint, and the one that leaves its twin. */
typedef struct {
  FtVec3 own, twins;
} BonePair;

/* Rigs lay twin bones' axes out in one of these ways: X, Y or Z flipped, or all three. */
static const FtQuat plain_flips[] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};

static FtQuat
flip_along(FtVec3 unit)
{
  return (FtQuat){unit.x, unit.y, unit.z, 0};
}

static FtVec3
sum_tips(const FtSkeleton *skeleton, int joint)
{
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (int t = 0; t < skeleton->n_tips; t++) {
    if (skeleton->tips[t].joint == joint)
      sum = ft_vec3_add(sum, skeleton->tips[t].offset);
  }
  return sum;
}

/* Returns whether every joint that hangs from this one can make up for a turn of it. */
static gboolean
list_bones(const FtSkeleton *skeleton, const int *twins, int joint, GArray *bones)
{
  const FtJoint *joints = skeleton->joints;
  gboolean can_make_up = TRUE;

  g_array_set_size(bones, 0);
  for (int j = joint + 1; j < skeleton->n_joints && joints[j].parent >= joint; j++) {
    if (joints[j].parent != joint || twins[j] == FT_NO_JOINT)
      continue;

    BonePair pair = {joints[j].offset, joints[twins[j]].offset};

    g_array_append_val(bones, pair);
    can_make_up &= joints[j].order.n_axes == 3;
  }
  if (bones->len == 0) {
    BonePair pair = {sum_tips(skeleton, joint), sum_tips(skeleton, twins[joint])};

    g_array_append_val(bones, pair);
  }
  return can_make_up;
}

/* The mean cosine between each bone's image and its twin, with long bones counting most. */
static double
get_fit(const GArray *bones, FtQuat flip)
{
  double sum = 0, most = 0;

  for (guint i = 0; i < bones->len; i++) {
    const BonePair *pair = &g_array_index(bones, BonePair, i);

    sum += ft_vec3_dot(ft_flip_apply(flip, pair->own), pair->twins);
    most += ft_vec3_length(pair->own) * ft_vec3_length(pair->twins);
  }
  return most > 0 ? CLAMP(sum / most, -1, 1) : 1;
}

/* The bones alone cannot tell how twins are twisted about their length; the stance can. */
static FtQuat
choose_plain_flip(const GArray *bones, FtQuat standing, FtQuat parents, gboolean is_central)
{
  double most = -INFINITY;
  FtQuat best = parents;

  /* A joint in the middle is its own image only in a plane. */
  for (int i = 0; i < (is_central ? 3 : 4); i++) {
    FtQuat flip = plain_flips[i];
    double score = BONES_SAY * get_fit(bones, flip) + pow(ft_quat_dot(flip, standing), 2) +
                   PARENTS_SAY * pow(ft_quat_dot(flip, parents), 2);

    if (score > most)
      most = score, best = flip;
  }
  return best;
}

/* Tilts the plane of a joint in the middle, to pass between its twin bones or through its own. */
static FtQuat
fit_plane(const GArray *bones, FtQuat flip)
{
  FtVec3 normal = ft_vec3(flip.x, flip.y, flip.z);
  FtVec3 across = ft_vec3(0, 0, 0);
  FtVec3 along = ft_vec3(0, 0, 0);

  for (guint i = 0; i < bones->len; i++) {
    const BonePair *pair = &g_array_index(bones, BonePair, i);
    FtVec3 gap = ft_vec3_sub(pair->own, pair->twins);

    across = ft_vec3_add_scaled(across, gap, ft_vec3_dot(gap, normal));
    along = ft_vec3_add(along, pair->own);
  }
  if (ft_vec3_length(across) == 0)
    across = ft_vec3_flatten(normal, ft_vec3_normalize(along));
  return ft_vec3_length(across) > 0 ? flip_along(ft_vec3_normalize(across)) : flip;
}

/* Swings the bones' images onto their twins, then twists a fan of them, such as a hand's. */
static FtQuat
fit_twin(const GArray *bones, FtQuat flip)
{
  const BonePair *pairs = &g_array_index(bones, BonePair, 0);
  BonePair sum = {0};
  double sine = 0, cosine = 0;

  for (guint i = 0; i < bones->len; i++)
    sum = (BonePair){ft_vec3_add(sum.own, pairs[i].own), ft_vec3_add(sum.twins, pairs[i].twins)};

  FtVec3 axis = ft_vec3_normalize(sum.twins);
  FtQuat swung = ft_quat_multiply(ft_quat_between(ft_flip_apply(flip, sum.own), axis), flip);

  for (guint i = 0; i < bones->len; i++) {
    FtVec3 image = ft_vec3_flatten(ft_flip_apply(swung, pairs[i].own), axis);

    sine += ft_vec3_dot(ft_vec3_cross(image, pairs[i].twins), axis);
    cosine += ft_vec3_dot(image, pairs[i].twins);
  }
  if (ft_vec3_length(axis) == 0 || hypot(sine, cosine) < 1e-3 * ft_vec3_dot(sum.twins, sum.twins))
    return swung;
  return ft_quat_multiply(ft_quat_from_axis_angle(axis, atan2(sine, cosine)), swung);
}

typedef struct {
  const FtSkeleton *skeleton;
  const int *twins;
  const FtTransform *standing;
  FtQuat standing_flip; /* All zeros if the stance is to have no say. */
  gboolean fits_bones;
  GArray *bones;
} Rig;

static FtQuat
find_flip(const Rig *rig, int joint, FtQuat parents, double *misfit)
{
  int twin = rig->twins[joint];
  gboolean can_fit = list_bones(rig->skeleton, rig->twins, joint, rig->bones) && rig->fits_bones;
  FtQuat standing =
      ft_quat_multiply(ft_quat_invert(rig->standing[twin].rotation),
                       ft_quat_multiply(rig->standing_flip, rig->standing[joint].rotation));
  FtQuat flip = parents;

  /* A joint that cannot turn every way keeps the axes of its parent. */
  if (rig->skeleton->joints[joint].order.n_axes == 3) {
    flip = choose_plain_flip(rig->bones, standing, parents, twin == joint);

    FtQuat fitted = (twin == joint ? fit_plane : fit_twin)(rig->bones, flip);

    if (can_fit && acos(get_fit(rig->bones, flip)) - acos(get_fit(rig->bones, fitted)) > SAME_ANGLE)
      flip = fitted;
  }
  *misfit = fmax(*misfit, acos(get_fit(rig->bones, flip)));
  return flip;
}

/* The rig's own side-to-side axis if that is level. The motion has no say, so that mirroring twice
 * uses the same plane. */
static FtAxis
choose_across(const Rig *rig, int trunk, FtAxis up)
{
  FtAxis usual = up == FT_X ? FT_Z : FT_X;
  double misfit = 0;
  FtQuat flip = find_flip(rig, trunk, plain_flips[usual], &misfit);
  FtAxis own = ft_vec3_main_axis(ft_vec3(flip.x, flip.y, flip.z));

  return own != up ? own : usual;
}

static void
find_images(FtSymmetry *self, const Rig *rig, int trunk)
{
  for (int j = 0; j < rig->skeleton->n_joints; j++) {
    int twin = rig->twins[j];
    FtQuat flip = ft_symmetry_get_flip_above(self, rig->skeleton, j);

    if (twin != FT_NO_JOINT && twin < j)
      flip = ft_quat_invert(self->images[twin].flip);
    else if (twin != FT_NO_JOINT && (j == trunk || !ft_skeleton_is_within(rig->skeleton, trunk, j)))
      flip = find_flip(rig, j, flip, &self->misfit);
    self->images[j] = (FtImage){twin, flip};
    self->has_twins |= twin > j;
  }
}

static gboolean
lies_along_one_axis(const FtSkeleton *skeleton, int trunk)
{
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (int j = trunk + 1; j < skeleton->n_joints; j++) {
    FtVec3 bone = skeleton->joints[j].offset;

    sum.at[ft_vec3_main_axis(bone)] += ft_vec3_length(bone);
  }
  return sum.at[ft_vec3_main_axis(sum)] >= ONE_AXIS_SHARE * (sum.x + sum.y + sum.z);
}

static FtSymmetry *
find_symmetry(const FtClip *clip, gboolean fits_bones)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int n = info->skeleton->n_joints;
  FtSymmetry *self = g_malloc0(sizeof *self + n * sizeof(FtImage));
  g_autofree FtTransform *standing = g_new(FtTransform, n);
  g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(BonePair));

  ft_standing_pose_find(clip, standing);
  ft_pose_to_world(info->skeleton, standing);

  g_autofree int *twins = ft_twins_find(info->skeleton, info->roles, standing);
  int trunk = ft_figure_find(info).trunk;
  Rig rig = {info->skeleton, twins, standing, .fits_bones = fits_bones, .bones = bones};

  /* Only a person can be stood up straight. */
  if (info->roles->is_human && lies_along_one_axis(info->skeleton, trunk))
    rig.standing_flip = flip_along(ft_twins_get_across(info->roles, twins, standing));
  self->across = twins[trunk] == trunk ? choose_across(&rig, trunk, info->up % 3)
                                       : (FtAxis)((info->up + 1) % 3);
  self->flip = plain_flips[self->across];
  find_images(self, &rig, trunk);
  return self;
}

/* Twins' rest rotations need not mirror each other, so the search leaves them out. */
FtSymmetry *
ft_symmetry_new(const FtClip *clip, gboolean fits_bones)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autoptr(FtClip) aligned = ft_clip_new_aligned((FtClip *)clip);
  g_autofree FtTransform *rest = ft_pose_new_world_at_rest(skeleton);
  FtSymmetry *self = find_symmetry(aligned, fits_bones);

  for (int j = 0; j < skeleton->n_joints; j++) {
    FtImage *image = &self->images[j];

    if (image->twin != FT_NO_JOINT)
      image->flip = ft_quat_multiply(ft_quat_invert(rest[image->twin].rotation),
                                     ft_quat_multiply(image->flip, rest[j].rotation));
  }
  return self;
}
