/* No one sign will do. A body that lies along Z looks like one that stands on it, a rest pose may
 * be in other axes than the motion, and a floor need not be at height 0. So each sign votes. */
#include "ft-up-axis.h"

#include "ft-root-position.h"

#include <string.h>

/* What each sign is worth at its clearest. */
#define REST_STANDS 2
#define REFERENCE_STANDS 4
#define TRUNK_RISES 5
#define SEAT_RESTS 2
#define FLOOR_AT_ZERO 2.5
#define TOPPLES (-1.5)
#define UNDERSIDE_WANDERS (-4)

/* How common each is, by FtUp. Cameras, and so trackers, have Y down. */
static const double priors[FT_N_UPS] = {-5, 0, -1, -5, -2.5, -5};

static double
ramp(double value, double none, double full)
{
  return CLAMP((value - none) / (full - none), 0, 1);
}

FtVec3
ft_get_body_axis(const FtRoles *roles, const FtTransform *world)
{
  gboolean has_legs = ft_roles_have_legs(roles);
  int top = roles->joints[FT_BONE_HEAD] != FT_NO_JOINT && (roles->is_human || !has_legs)
                ? roles->joints[FT_BONE_HEAD]
                : roles->joints[FT_BONE_PELVIS];
  FtVec3 bottom = world[roles->joints[FT_BONE_PELVIS]].position;

  if (has_legs)
    bottom = ft_roles_get_middle(roles, FT_BONE_FOOT, world);
  return ft_vec3_normalize(ft_vec3_sub(world[top].position, bottom));
}

static double
get_uprightness(const FtRoles *roles, const FtTransform *world, FtVec3 up)
{
  return ramp(ft_vec3_dot(ft_get_body_axis(roles, world), up), 0.5, 0.9);
}

/* People mostly keep their heads above their hips, and animals their hips above their feet. */
static double
get_rise(const FtRoles *roles, const FtTransform *world, FtVec3 up)
{
  int head = roles->joints[FT_BONE_HEAD];
  FtVec3 trunk = roles->is_human && head != FT_NO_JOINT
                     ? ft_pose_get_direction(world, roles->joints[FT_BONE_PELVIS], head)
                     : ft_get_body_axis(roles, world);

  return fmax(ft_vec3_dot(trunk, up), 0);
}

/* Most files have their floor at height 0. Joints are inside the flesh, so a little above it. */
static double
get_nearness_to_zero(double legs)
{
  return fmin(ramp(legs, -0.15, -0.05), ramp(legs, 0.35, 0.15));
}

/* In whichever reading of the root's position suits it better. */
static double
share_at_zero(const FtGlimpse *glimpse, const double *lowest, FtVec3 up)
{
  double lift = ft_vec3_dot(glimpse->root_offset, up) / glimpse->leg;
  double replaced = 0, added = 0;

  for (int i = 0; i < glimpse->n_poses; i++) {
    replaced += get_nearness_to_zero(lowest[i] / glimpse->leg);
    if (lift > FT_LEAST_STANDING_HEIGHT)
      added += get_nearness_to_zero(lowest[i] / glimpse->leg + lift);
  }
  return fmax(replaced, added) / glimpse->n_poses;
}

/* Wherever the floor is, the body's underside stays on it while its other sides come and go. */
static double
get_unsteadiness(const FtGlimpse *glimpse, const double *lowest)
{
  int last = glimpse->n_poses - 1;
  double spread = (lowest[last - last / 10] - lowest[last / 10]) / glimpse->leg;

  return log(CLAMP(spread, 0.05, 1) / 0.05) / log(1 / 0.05);
}

/* How far, in legs, the middle of the body hangs out beyond the joints that are near the floor. */
static double
get_overhang(const FtGlimpse *glimpse, const FtTransform *world, FtVec3 up, double floor)
{
  const FtRoles *roles = glimpse->info->roles;
  double near_floor = floor + 0.2 * glimpse->leg;
  FtVec3 middle = world[roles->joints[FT_BONE_PELVIS]].position;
  FtVec3 low = ft_vec3(INFINITY, INFINITY, INFINITY);
  FtVec3 high = ft_vec3_scale(low, -1);
  FtVec3 beyond;

  for (int j = 0; j < roles->n_joints; j++) {
    if (roles->parts[j] != FT_PART_BODY || ft_vec3_dot(world[j].position, up) > near_floor)
      continue;
    for (int axis = 0; axis < 3; axis++) {
      low.at[axis] = fmin(low.at[axis], world[j].position.at[axis]);
      high.at[axis] = fmax(high.at[axis], world[j].position.at[axis]);
    }
  }
  for (int axis = 0; axis < 3; axis++)
    beyond.at[axis] = middle.at[axis] - CLAMP(middle.at[axis], low.at[axis], high.at[axis]);
  return ft_vec3_length(ft_vec3_flatten(beyond, up)) / glimpse->leg;
}

/* A person who is not upright needs something to lie or sit on. */
static double
score_posture(const FtGlimpse *glimpse, int i, FtVec3 up)
{
  const FtRoles *roles = glimpse->info->roles;
  const FtTransform *world = ft_glimpse_get_pose(glimpse, i);
  double floor = ft_glimpse_get_lowest(glimpse, i, up);
  double seat = ft_vec3_dot(world[roles->joints[FT_BONE_PELVIS]].position, up) - floor;
  double score = TRUNK_RISES * get_rise(roles, world, up);

  if (!roles->is_human)
    return score;
  return score + SEAT_RESTS * ramp(seat / glimpse->leg, 0.25, 0.12) +
         TOPPLES * ramp(get_overhang(glimpse, world, up, floor), 0.05, 0.4);
}

static double
score_motion(const FtGlimpse *glimpse, FtVec3 up)
{
  double lowest[FT_MAX_GLIMPSED];
  double score = 0;

  for (int i = 0; i < glimpse->n_poses; i++)
    score += score_posture(glimpse, i, up) / glimpse->n_poses;
  ft_glimpse_sort_lowest(glimpse, up, lowest);
  return score + FLOOR_AT_ZERO * share_at_zero(glimpse, lowest, up) +
         UNDERSIDE_WANDERS * get_unsteadiness(glimpse, lowest);
}

static void
add_evidence(const FtGlimpse *glimpse, double scores[FT_N_UPS])
{
  const FtClipInfo *info = glimpse->info;
  g_autofree FtTransform *rest = ft_pose_new_world_at_rest(info->skeleton);
  g_autofree FtTransform *first = g_new(FtTransform, info->skeleton->n_joints);

  ft_clip_read_world(glimpse->clip, 0, first);
  for (int axis = 0; axis < FT_N_UPS; axis++) {
    FtVec3 up = ft_up_get_vector(axis);

    scores[axis] +=
        REST_STANDS * get_uprightness(info->roles, rest, up) + score_motion(glimpse, up);
    if (info->has_reference)
      scores[axis] += REFERENCE_STANDS * get_uprightness(info->roles, first, up);
  }
}

FtUp
ft_up_weigh(const FtGlimpse *glimpse, double scores[FT_N_UPS])
{
  FtUp best = FT_UP_Y;

  for (int axis = 0; axis < FT_N_UPS; axis++)
    scores[axis] = 0;
  /* A rig that is no body has no top, and nothing speaks against any axis. */
  if (glimpse->leg == 0 ||
      ft_vec3_length(ft_get_body_axis(glimpse->info->roles, glimpse->poses)) == 0)
    return best;
  memcpy(scores, priors, sizeof priors);
  add_evidence(glimpse, scores);
  for (int axis = 0; axis < FT_N_UPS; axis++)
    best = scores[axis] > scores[best] ? (FtUp)axis : best;
  return best;
}
