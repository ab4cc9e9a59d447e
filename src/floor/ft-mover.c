#include "ft-mover.h"

#include "ft-compare.h"

#define N_SIZE_SAMPLES 3
/* In legs: how far the bones that a joint carries must reach for it to count and, in an animal,
 * to be no end. */
#define LEAST_REACH 0.08
#define END_REACH 0.4

typedef struct {
  double reach;
  int n_children;
  gboolean is_spared; /* Beyond a hand, foot or head. */
  gboolean is_merged; /* Part of a mover further down. */
} Load;

static double
get_leg_length(const FtClipInfo *info, const FtTransform *world)
{
  if (!ft_roles_have_legs(info->roles))
    return ft_pose_get_span(info->skeleton, world) / 2;
  return ft_limb_get_length(ft_roles_get_leg(info->roles, FT_LEFT), world);
}

/* The pose of middling size among a few, since any one of them may be a glitch. */
static FtTransform *
read_usual_pose(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  double sizes[N_SIZE_SAMPLES][2];

  for (int i = 0; i < N_SIZE_SAMPLES; i++) {
    int frame = ft_clip_get_sample_frame(clip, 2 * i + 1, 2 * N_SIZE_SAMPLES);

    ft_clip_read_world(clip, frame, world);
    sizes[i][0] = get_leg_length(info, world);
    sizes[i][1] = frame;
  }
  qsort(sizes, N_SIZE_SAMPLES, sizeof *sizes, ft_compare_doubles);
  ft_clip_read_world(clip, (int)sizes[N_SIZE_SAMPLES / 2][1], world);
  return world;
}

double
ft_movers_get_leg_length(const FtClip *clip)
{
  g_autofree FtTransform *world = read_usual_pose(clip);

  return get_leg_length(ft_clip_get_info(clip), world);
}

static gboolean
is_hand_or_foot(const FtRoles *roles, int joint)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (joint == ft_roles_get(roles, FT_BONE_HAND, side) ||
        joint == ft_roles_get(roles, FT_BONE_FOOT, side))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_extremity(const FtRoles *roles, int joint)
{
  return roles->is_human && (is_hand_or_foot(roles, joint) || joint == roles->joints[FT_BONE_HEAD]);
}

static Load *
weigh_joints(const FtClipInfo *info, const FtTransform *world)
{
  const FtSkeleton *skeleton = info->skeleton;
  Load *loads = g_new0(Load, skeleton->n_joints);

  for (int t = 0; t < skeleton->n_tips; t++)
    loads[skeleton->tips[t].joint].reach = ft_vec3_length(skeleton->tips[t].offset);
  for (int j = skeleton->n_joints - 1; j >= 0; j--) {
    int parent = skeleton->joints[j].parent;

    if (parent == FT_NO_JOINT)
      continue;
    loads[parent].n_children++;
    loads[parent].reach =
        fmax(loads[parent].reach,
             loads[j].reach + ft_vec3_distance(world[j].position, world[parent].position));
  }
  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;

    loads[j].is_spared =
        parent != FT_NO_JOINT && (loads[parent].is_spared || is_extremity(info->roles, parent));
  }
  return loads;
}

static int
merge_upwards(const FtClipInfo *info, Load *loads, int joint)
{
  for (;;) {
    const FtJoint *self = &info->skeleton->joints[joint];

    if (self->parent == FT_NO_JOINT)
      return joint;
    if (info->roles->parts[self->parent] != FT_PART_HELPER &&
        (loads[self->parent].n_children > 1 || ft_vec3_length(self->offset) > 0))
      return joint;
    joint = self->parent;
    loads[joint].is_merged = TRUE;
  }
}

static gboolean
has_channels(const FtSkeleton *skeleton, const FtMover *mover)
{
  for (int j = mover->joint; j >= mover->top; j = skeleton->joints[j].parent) {
    if (mover->kind == FT_ROTATION ? skeleton->joints[j].order.n_axes > 0
                                   : ft_joint_has_position(&skeleton->joints[j]))
      return TRUE;
  }
  return FALSE;
}

GArray *
ft_movers_find(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSkeleton *skeleton = info->skeleton;
  g_autofree FtTransform *world = read_usual_pose(clip);
  g_autofree Load *loads = weigh_joints(info, world);
  double leg = get_leg_length(info, world);
  /* Travel that was resized for a giant is in the giant's legs. */
  double stride = leg * fmax(info->made_for / info->skeleton_size, 1);
  GArray *movers = g_array_new(FALSE, FALSE, sizeof(FtMover));

  for (int j = skeleton->n_joints - 1; j >= 0 && leg > 0; j--) {
    if (info->roles->parts[j] != FT_PART_BODY || loads[j].is_spared || loads[j].is_merged ||
        (loads[j].reach < LEAST_REACH * leg && !is_extremity(info->roles, j)))
      continue;

    int top = merge_upwards(info, loads, j);
    gboolean is_end =
        info->roles->is_human ? is_hand_or_foot(info->roles, j) : loads[j].reach < END_REACH * leg;
    gboolean travels = ft_skeleton_is_within(skeleton, info->roles->hips, top);
    FtMover turn = {j, top, FT_ROTATION, FT_RADIANS_PER_DEGREE, is_end};
    FtMover place = {j, top, FT_POSITION, 1 / (travels ? stride : leg), is_end, travels};

    if (has_channels(skeleton, &turn))
      g_array_append_val(movers, turn);
    if (has_channels(skeleton, &place))
      g_array_append_val(movers, place);
  }
  return movers;
}

FtMoverState
ft_mover_read(const FtMover *self, const FtSkeleton *skeleton, const double *row)
{
  FtMoverState state;
  int j = self->joint;

  if (self->kind == FT_ROTATION)
    state.rotation = ft_row_get_rotation(skeleton, row, j);
  else
    state.position = ft_row_get_position(skeleton, row, j);
  while (j != self->top) {
    j = skeleton->joints[j].parent;

    FtTransform above = {ft_row_get_position(skeleton, row, j),
                         ft_row_get_rotation(skeleton, row, j)};

    if (self->kind == FT_ROTATION)
      state.rotation = ft_quat_multiply(above.rotation, state.rotation);
    else
      state.position = ft_transform_point(&above, state.position);
  }
  return state;
}

FtVec3
ft_mover_get_step(const FtMover *self, const FtMoverState *from, const FtMoverState *to)
{
  if (self->kind == FT_POSITION)
    return ft_vec3_scale(ft_vec3_sub(to->position, from->position), self->per_unit);
  return ft_quat_to_vector(ft_quat_multiply(to->rotation, ft_quat_invert(from->rotation)));
}

FtVec3
ft_mover_add_steps(const FtMover *self, FtVec3 first, FtVec3 second)
{
  if (self->kind == FT_POSITION)
    return ft_vec3_add(first, second);
  return ft_quat_to_vector(
      ft_quat_multiply(ft_quat_from_vector(second), ft_quat_from_vector(first)));
}
