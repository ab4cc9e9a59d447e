#include "ft-joint-links.h"

typedef struct {
  int joint;
  double middle; /* Of its bone, as a share of the chain's length. */
} Segment;

static FtJointLink
follow(int joint)
{
  return (FtJointLink){joint, joint, 0, FT_NO_BONE};
}

/* The joints from `first` up to but not including `end`; `first` alone if it does not lead there.
 */
static GArray *
list_segments(const FtLinkEnd *rig, FtBone first, FtBone end)
{
  GArray *segments = g_array_new(FALSE, FALSE, sizeof(Segment));
  int start = rig->roles->joints[first];
  int joint = rig->roles->joints[end];
  double length = 0;

  if (start == FT_NO_JOINT)
    return segments;
  if (joint == start || !ft_skeleton_is_within(rig->skeleton, joint, start))
    return g_array_append_vals(segments, &(Segment){start, 0.5}, 1);

  for (; joint != start; joint = rig->skeleton->joints[joint].parent) {
    double bone = ft_vec3_length(rig->local[joint].position);
    Segment segment = {rig->skeleton->joints[joint].parent, length + bone / 2};

    g_array_prepend_val(segments, segment);
    length += bone;
  }
  for (guint i = 0; i < segments->len; i++) {
    Segment *segment = &g_array_index(segments, Segment, i);

    segment->middle = length > 0 ? 1 - segment->middle / length : 0.5;
  }
  return segments;
}

static FtJointLink
sample(const GArray *segments, double place)
{
  const Segment *at = (const Segment *)segments->data;
  guint i = 0;

  while (i + 1 < segments->len && at[i + 1].middle <= place)
    i++;
  if (i + 1 == segments->len || place <= at[i].middle)
    return follow(at[i].joint);
  return (FtJointLink){at[i].joint, at[i + 1].joint,
                       (place - at[i].middle) / (at[i + 1].middle - at[i].middle), FT_NO_BONE};
}

/* Spreads a spine's or a neck's bend over however many joints the target has for it. The bones
 * just below and above count too, so that a long chain bends evenly after a short one. */
static void
link_chain(FtJointLink *links, const FtLinkEnd *source, const FtLinkEnd *target, FtBone bone)
{
  g_autoptr(GArray) from = list_segments(source, bone, bone + 1);
  g_autoptr(GArray) to = list_segments(target, bone, bone + 1);
  gboolean is_alike = from->len == to->len;
  Segment below = {source->roles->joints[bone - 1], -0.25};
  Segment above = {source->roles->joints[bone + 1], 1.25};

  if (!is_alike && below.joint != FT_NO_JOINT)
    g_array_prepend_val(from, below);
  if (!is_alike && above.joint != FT_NO_JOINT)
    g_array_append_val(from, above);
  for (guint i = 0; i < to->len && from->len > 0; i++) {
    const Segment *segment = &g_array_index(to, Segment, i);

    links[segment->joint] =
        is_alike ? follow(g_array_index(from, Segment, i).joint) : sample(from, segment->middle);
  }
}

static gboolean
has_end(const FtLinkEnd *rig, FtBone bone)
{
  FtBone next = ft_bone_get_next(bone);

  return next != FT_NO_BONE && rig->roles->joints[next] != FT_NO_JOINT;
}

/* Where twist joints share a long bone, the last of them has all of its twist. */
static int
find_driver(const FtLinkEnd *rig, FtBone bone)
{
  int joint = rig->roles->joints[bone];
  int last =
      has_end(rig, bone) ? rig->skeleton->joints[rig->roles->joints[bone + 1]].parent : FT_NO_JOINT;

  return ft_skeleton_is_within(rig->skeleton, last, joint) ? last : joint;
}

FtJointLink *
ft_joint_links_by_bones(const FtLinkEnd *source, const FtLinkEnd *target, int trunk)
{
  FtJointLink *links = g_new(FtJointLink, target->skeleton->n_joints);

  for (int j = 0; j < target->skeleton->n_joints; j++)
    links[j] = follow(FT_NO_JOINT);
  links[trunk] = follow(source->roles->joints[FT_BONE_PELVIS]);
  link_chain(links, source, target, FT_BONE_SPINE);
  link_chain(links, source, target, FT_BONE_NECK);
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    int joint = target->roles->joints[bone];

    if (bone == FT_BONE_SPINE || bone == FT_BONE_NECK || joint == FT_NO_JOINT ||
        source->roles->joints[bone] == FT_NO_JOINT)
      continue;
    links[joint] = follow(find_driver(source, bone));
    if (has_end(source, bone) && has_end(target, bone))
      links[joint].aimed = bone;
  }
  return links;
}

/* Two performers' trunks differ a little on one rig. Their limbs must not. */
static gboolean
is_same_joint(const FtLinkEnd *source, const FtLinkEnd *target, int joint)
{
  const FtJoint *a = &source->skeleton->joints[joint];
  const FtJoint *b = &target->skeleton->joints[joint];
  FtVec3 bone_a = ft_vec3_normalize(source->local[joint].position);
  FtVec3 bone_b = ft_vec3_normalize(target->local[joint].position);
  double degrees = 45;

  if (!g_str_equal(a->name, b->name) || a->parent != b->parent ||
      ft_quat_angle_between(a->rest, b->rest) > FT_RADIANS_PER_DEGREE)
    return FALSE;
  if (ft_skeleton_is_within(source->skeleton, source->roles->joints[FT_BONE_PELVIS], joint) ||
      ft_vec3_length(bone_a) == 0 || ft_vec3_length(bone_b) == 0)
    return TRUE;
  for (FtBone bone = 1; bone < FT_N_BONES; bone++) {
    if (source->roles->joints[bone] == joint && ft_bone_get_next(bone - 1) == bone)
      degrees = 1;
  }
  return ft_vec3_dot(bone_a, bone_b) > cos(degrees * FT_RADIANS_PER_DEGREE);
}

FtJointLink *
ft_joint_links_for_same_rig(const FtLinkEnd *source, const FtLinkEnd *target)
{
  int n_joints = target->skeleton->n_joints;

  if (source->skeleton->n_joints != n_joints ||
      !ft_roles_have_same_bones(source->roles, target->roles))
    return NULL;

  g_autofree FtJointLink *links = g_new(FtJointLink, n_joints);

  for (int j = 0; j < n_joints; j++) {
    if (!is_same_joint(source, target, j))
      return NULL;
    links[j] = follow(j);
  }
  return g_steal_pointer(&links);
}
