/* A reference frame is a pose that the motion does not flow out of. At a high frame rate the size
 * of the first step shows that. At a low one every step is large, so the pose itself must tell. */
#include "ft-first-frame.h"

#include "ft-compare.h"

#define N_STEPS 11
#define DEGREE FT_RADIANS_PER_DEGREE

typedef struct {
  const FtSkeleton *skeleton;
  int n_steps;
  FtTransform *first; /* Frame 0's local pose. */
  FtVec3 *turns;      /* Of each joint in each of the first steps, as rotation vectors. */
} Start;

static void
start_clear(Start *self)
{
  g_free(self->first);
  g_free(self->turns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Start, start_clear)

static Start
read_start(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize n_joints = info->skeleton->n_joints;
  Start self = {info->skeleton, MIN(info->n_frames - 1, N_STEPS), g_new(FtTransform, n_joints),
                g_new0(FtVec3, N_STEPS * n_joints)};
  g_autofree FtTransform *poses = g_new(FtTransform, 2 * n_joints);

  ft_clip_read_local(clip, 0, self.first);
  ft_clip_read_local(clip, 0, poses);
  for (int step = 0; step < self.n_steps; step++) {
    const FtTransform *from = poses + step % 2 * n_joints;
    FtTransform *to = poses + (step + 1) % 2 * n_joints;

    ft_clip_read_local(clip, step + 1, to);
    for (gsize j = 0; j < n_joints; j++)
      self.turns[step * n_joints + j] =
          ft_quat_to_vector(ft_quat_multiply(ft_quat_invert(from[j].rotation), to[j].rotation));
  }
  return self;
}

static FtVec3
get_turn(const Start *self, int step, int joint)
{
  return self->turns[step * self->skeleton->n_joints + joint];
}

static double
get_angle(const Start *self, int step, int joint)
{
  return ft_vec3_length(get_turn(self, step, joint));
}

static double
get_mean_angle(const Start *self, int step)
{
  double sum = 0;

  for (int j = 0; j < self->skeleton->n_joints; j++)
    sum += get_angle(self, step, j);
  return sum / self->skeleton->n_joints;
}

gboolean
ft_first_frame_is_at_rest(const FtClip *clip)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autofree FtTransform *local = g_new(FtTransform, skeleton->n_joints);

  ft_clip_read_local(clip, 0, local);
  for (int j = 0; j < skeleton->n_joints; j++) {
    if (ft_quat_angle_between(local[j].rotation, skeleton->joints[j].rest) > 1.5 * DEGREE)
      return FALSE;
  }
  return TRUE;
}

/* Whether a joint turns by `least` more in the first step than twice what it does in the next. */
static gboolean
has_leap(const Start *self, double least)
{
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    if (get_angle(self, 0, j) > 2 * get_angle(self, 1, j) + least)
      return TRUE;
  }
  return FALSE;
}

static double
get_usual_angle(const Start *self)
{
  double later[N_STEPS - 1];
  int n_later = self->n_steps - 1;

  for (int i = 0; i < n_later; i++)
    later[i] = get_mean_angle(self, i + 1);
  qsort(later, n_later, sizeof *later, ft_compare_doubles);
  return later[n_later / 2];
}

/* Whether every joint carries on the way that it began, at whatever pace they all share. */
static gboolean
flows_on(const Start *self)
{
  double along = 0, size = 0;

  for (int j = 0; j < self->skeleton->n_joints; j++) {
    along += ft_vec3_dot(get_turn(self, 0, j), get_turn(self, 1, j));
    size += ft_vec3_dot(get_turn(self, 1, j), get_turn(self, 1, j));
  }

  double pace = along > 0 ? along / size : 0;

  for (int j = 0; j < self->skeleton->n_joints; j++) {
    if (ft_vec3_distance(get_turn(self, 0, j), ft_vec3_scale(get_turn(self, 1, j), pace)) >
        5 * DEGREE)
      return FALSE;
  }
  return TRUE;
}

/* No capture has a joint exactly at rest, so a pose with a third of them so was typed in. */
static gboolean
was_typed(const Start *self)
{
  int n_moving = 0, n_at_rest = 0;

  for (int j = 0; j < self->skeleton->n_joints; j++) {
    if (get_angle(self, 0, j) < 0.5 * DEGREE)
      continue;
    n_moving++;
    n_at_rest += ft_quat_angle_between(self->first[j].rotation, self->skeleton->joints[j].rest) <
                 0.01 * DEGREE;
  }
  return 3 * n_at_rest >= n_moving;
}

static FtVec3
get_reach(const FtTransform *world, FtLimb limb)
{
  return ft_vec3_scale(ft_vec3_sub(world[limb.end].position, world[limb.upper].position),
                       1 / ft_limb_get_length(limb, world));
}

static gboolean
stretch_out(const FtTransform *world, FtLimb limb, FtLimb twin, FtVec3 along, FtVec3 across,
            double most_skew)
{
  FtVec3 reach = get_reach(world, limb);
  FtVec3 image = ft_vec3_reflect(get_reach(world, twin), across);

  return ft_vec3_dot(reach, along) > 0.9 && ft_vec3_dot(image, along) > 0.9 &&
         ft_vec3_distance(reach, image) < most_skew;
}

/* `most_skew` is how far a hand or foot may be from its twin's image, in lengths of its limb. */
static gboolean
is_t_pose(const Start *self, const FtRoles *roles, double most_skew)
{
  if (!ft_roles_have_arms(roles) || !ft_roles_have_legs(roles))
    return FALSE;

  g_autofree FtTransform *world = g_memdup2(self->first, self->skeleton->n_joints * sizeof *world);

  ft_pose_to_world(self->skeleton, world);

  FtVec3 left = ft_pose_get_direction(world, ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_RIGHT),
                                      ft_roles_get(roles, FT_BONE_UPPER_ARM, FT_LEFT));
  FtVec3 down =
      ft_vec3_normalize(ft_vec3_sub(ft_roles_get_middle(roles, FT_BONE_THIGH, world),
                                    ft_roles_get_middle(roles, FT_BONE_UPPER_ARM, world)));

  return stretch_out(world, ft_roles_get_arm(roles, FT_LEFT), ft_roles_get_arm(roles, FT_RIGHT),
                     left, left, most_skew) &&
         stretch_out(world, ft_roles_get_leg(roles, FT_LEFT), ft_roles_get_leg(roles, FT_RIGHT),
                     down, left, most_skew);
}

/* A dancer passes through poses like a T, but not a typed one, nor with both sides alike. */
static gboolean
is_calibration(const Start *self, const FtRoles *roles)
{
  if (was_typed(self))
    return is_t_pose(self, roles, INFINITY);
  return is_t_pose(self, roles, 0.1) && has_leap(self, 30 * DEGREE);
}

gboolean
ft_first_frame_is_reference(const FtClip *clip, const FtRoles *roles,
                            gboolean has_second_life_names)
{
  if (ft_clip_get_info(clip)->n_frames < 2)
    return FALSE;

  gboolean at_rest = ft_first_frame_is_at_rest(clip);

  if (at_rest && has_second_life_names)
    return TRUE;

  g_auto(Start) self = read_start(clip);
  double step = get_mean_angle(&self, 0);

  if (step <= 2 * DEGREE)
    return FALSE;
  if (is_calibration(&self, roles) && !flows_on(&self))
    return TRUE;
  if (self.n_steps == 1)
    return at_rest;
  /* Motion that merely begins in the rest pose carries on at the pace of its first step. */
  return has_leap(&self, 5 * DEGREE) && step > (at_rest ? 2.5 : 5) * get_usual_angle(&self);
}
