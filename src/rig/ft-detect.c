#include "ft-detect.h"

#include "ft-first-frame.h"
#include "ft-role-search.h"
#include "ft-root-position.h"
#include "ft-smpl.h"
#include "ft-up-axis.h"

#define MAX_SAMPLES 120
#define USUAL_LEG_METRES 0.85
#define USUAL_SPAN_METRES 1.5
/* Heights in legs. */
#define MOST_UNDER_TOE 0.07
#define LEAST_ANKLE 0.05

static int
count_samples(const FtClip *clip)
{
  return CLAMP(ft_clip_get_info(clip)->n_frames, 1, MAX_SAMPLES);
}

/* The frame of the i-th of some evenly spread samples, which include both ends. */
static int
sample_frame(const FtClip *clip, int i)
{
  gint64 last = MAX(ft_clip_get_info(clip)->n_frames - 1, 0);
  int n_gaps = count_samples(clip) - 1;

  return n_gaps > 0 ? (int)(i * last / n_gaps) : 0;
}

static FtTransform *
new_pose(const FtClip *clip)
{
  return g_new0(FtTransform, ft_clip_get_info(clip)->skeleton->n_joints);
}

static double *
measure_travel(const FtClip *clip)
{
  int n_joints = ft_clip_get_info(clip)->skeleton->n_joints;
  double *travel = g_new0(double, n_joints);
  g_autofree FtTransform *first = new_pose(clip);
  g_autofree FtTransform *local = new_pose(clip);

  ft_clip_read_local(clip, 0, first);
  for (int i = 1; i < count_samples(clip); i++) {
    ft_clip_read_local(clip, sample_frame(clip, i), local);
    for (int j = 0; j < n_joints; j++)
      travel[j] = fmax(travel[j], ft_vec3_distance(local[j].position, first[j].position));
  }
  return travel;
}

static double
measure_legs(const FtRoles *roles, const FtTransform *world)
{
  return ft_limb_get_length(ft_roles_get_leg(roles, FT_LEFT), world) +
         ft_limb_get_length(ft_roles_get_leg(roles, FT_RIGHT), world);
}

double
ft_detect_unit(const FtClip *clip, const FtClipInfo *info, gboolean has_second_life_names,
               double *misfit)
{
  static const double units[] = {0.01, 1, FT_METRES_PER_INCH, 0.001, 0.1, FT_METRES_PER_CMU_UNIT};
  const FtRoles *roles = info->roles;
  g_autofree FtTransform *world = new_pose(clip);

  ft_clip_read_world(clip, 0, world);

  double ideal = USUAL_SPAN_METRES / ft_pose_get_span(info->skeleton, world);
  /* Without a person's legs to go by, the rarer units are not worth a guess. */
  size_t n_units = roles->is_human ? G_N_ELEMENTS(units) : 2;
  double best = units[0];

  if (roles->is_human) {
    g_autofree FtTransform *rest = ft_pose_new_world_at_rest(info->skeleton);
    /* A resize for Second Life scales the bones' position channels, and leaves their offsets. */
    double legs = has_second_life_names ? measure_legs(roles, rest) : 0;

    ideal = 2 * USUAL_LEG_METRES / (legs > 0 ? legs : measure_legs(roles, world));
  }
  ideal *= info->skeleton_size;

  for (size_t i = 1; i < n_units; i++) {
    if (fabs(log(units[i] / ideal)) < fabs(log(best / ideal)))
      best = units[i];
  }
  if (!roles->is_human && has_second_life_names)
    best = FT_METRES_PER_INCH;
  if (misfit != NULL)
    *misfit = fabs(log(best / ideal));
  return best;
}

/* Whether the reference frame rests upright along Z, with its hips above the floor. */
static gboolean
stands_on_z(const FtClip *clip, const FtClipInfo *info)
{
  g_autofree FtTransform *world = new_pose(clip);

  ft_clip_read_world(clip, 0, world);

  FtVec3 body = ft_get_body_axis(info->roles, world);

  return info->has_reference && ft_first_frame_is_at_rest(clip) &&
         ft_vec3_main_axis(body) == FT_Z && body.z > 0 && world[info->roles->hips].position.z > 0;
}

static FtUp
detect_up(const FtGlimpse *glimpse, gboolean is_for_second_life)
{
  double scores[FT_N_UPS];

  if (is_for_second_life)
    return stands_on_z(glimpse->clip, glimpse->info) ? FT_UP_Z : FT_UP_Y;
  return ft_up_weigh(glimpse, scores);
}

/* From the ankle to the toe, or to the ankle's tip; zero if the rig has neither. */
static FtVec3
rest_foot(const FtSkeleton *skeleton, FtLimb leg, const FtTransform *rest)
{
  if (leg.toe != FT_NO_JOINT)
    return ft_vec3_sub(rest[leg.toe].position, rest[leg.end].position);
  for (int t = 0; t < skeleton->n_tips; t++) {
    if (skeleton->tips[t].joint == leg.end)
      return ft_quat_rotate(rest[leg.end].rotation, skeleton->tips[t].offset);
  }
  return ft_vec3(0, 0, 0);
}

/* Down, as the ankle sees it while it is the lower of the two and its shin is upright. */
static FtVec3
observe_down(const FtClip *clip, const FtClipInfo *info, FtSide side)
{
  g_autofree FtTransform *world = new_pose(clip);
  FtLimb leg = ft_roles_get_leg(info->roles, side);
  FtVec3 down = ft_vec3_scale(ft_up_get_vector(info->up), -1);
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (int i = 0; i < count_samples(clip); i++) {
    ft_clip_read_world(clip, sample_frame(clip, i), world);

    const FtTransform *ankle = &world[leg.end];
    FtVec3 other = world[ft_roles_get(info->roles, FT_BONE_FOOT, 1 - side)].position;
    FtVec3 shin = ft_pose_get_direction(world, leg.middle, leg.end);
    double raised = ft_vec3_dot(ft_vec3_sub(other, ankle->position), down);
    double weight = exp(20 * (ft_vec3_dot(shin, down) - 1));

    if (raised > 0.02 * ft_limb_get_length(leg, world))
      weight *= 0.01;
    sum = ft_vec3_add_scaled(sum, ft_quat_rotate(ft_quat_invert(ankle->rotation), down), weight);
  }
  return ft_vec3_normalize(sum);
}

/* The way that the pelvis faces, as the ankle sees it in frame 0. */
static FtVec3
observe_forward(const FtClip *clip, const FtClipInfo *info, FtSide side, FtVec3 down)
{
  g_autofree FtTransform *world = new_pose(clip);
  const FtRoles *roles = info->roles;

  ft_clip_read_world(clip, 0, world);

  FtVec3 left =
      ft_quat_rotate(ft_quat_invert(world[ft_roles_get(roles, FT_BONE_FOOT, side)].rotation),
                     ft_vec3_sub(world[ft_roles_get(roles, FT_BONE_THIGH, FT_LEFT)].position,
                                 world[ft_roles_get(roles, FT_BONE_THIGH, FT_RIGHT)].position));

  return ft_vec3_cross(down, left);
}

/* A model is built standing on its floor, so its rest pose shows how thick its soles are. */
static double
find_stated_depth(const FtClipInfo *info, const FtTransform *rest)
{
  FtVec3 up = ft_up_get_vector(info->up);
  double depths[2];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(info->roles, side);
    double length = ft_limb_get_length(leg, rest);
    FtVec3 toe = ft_vec3_add(rest[leg.end].position, rest_foot(info->skeleton, leg, rest));
    double under_toe = ft_vec3_dot(toe, up) / length;

    depths[side] = ft_vec3_dot(rest[leg.end].position, up) / length;
    if (info->skin == NULL || !(under_toe > -0.005 && under_toe < MOST_UNDER_TOE) ||
        ft_vec3_dot(ft_pose_get_direction(rest, leg.end, leg.upper), up) < 0.97)
      return 0;
  }
  return fabs(depths[FT_LEFT] - depths[FT_RIGHT]) < 0.002 && depths[FT_LEFT] > LEAST_ANKLE
             ? depths[FT_LEFT]
             : 0;
}

void
ft_detect_soles(const FtClip *clip, FtClipInfo *info)
{
  g_autofree FtTransform *rest = ft_pose_new_world_at_rest(info->skeleton);
  /* Generated motion puts its floor at the lowest joint. */
  gboolean meets_toe = ft_smpl_names_match(info->skeleton);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && ft_roles_have_legs(info->roles); side++) {
    FtLimb leg = ft_roles_get_leg(info->roles, side);
    FtQuat to_ankle = ft_quat_invert(rest[leg.end].rotation);
    FtVec3 foot = ft_quat_rotate(to_ankle, ft_vec3_normalize(rest_foot(info->skeleton, leg, rest)));
    FtVec3 shin = ft_pose_get_direction(rest, leg.middle, leg.end);
    double depth = find_stated_depth(info, rest);
    FtVec3 down;

    /* A skin is bound standing, however its legs slant. Where every bone runs along one axis, the
     * rest pose says nothing about the sole. */
    if (depth > 0 ||
        (ft_skin_has_surface(info->skin) && ft_vec3_dot(shin, ft_up_get_vector(info->up)) < -0.8))
      down = ft_quat_rotate(to_ankle, ft_vec3_scale(ft_up_get_vector(info->up), -1));
    else if (fabs(ft_vec3_dot(foot, ft_quat_rotate(to_ankle, shin))) > 0.9)
      down = observe_down(clip, info, side);
    else
      down = ft_quat_rotate(to_ankle, ft_vec3_snap(shin, 0.97));

    FtVec3 forward = ft_vec3_flatten(foot, down);

    if (ft_vec3_length(forward) < 0.3)
      forward = observe_forward(clip, info, side, down);
    info->soles[side] = (FtSole){down, ft_vec3_normalize(forward), meets_toe, depth};
  }
}

FtClip *
ft_clip_detect(FtClip *raw, const FtStated *stated, gboolean has_second_life_names)
{
  FtStated known = stated != NULL ? *stated : (FtStated){0};
  FtClipInfo info = *ft_clip_get_info(raw);
  g_autofree FtTransform *world = new_pose(raw);
  g_autofree double *travel = measure_travel(raw);

  ft_clip_read_world(raw, 0, world);

  g_autoptr(FtRoles) roles =
      ft_roles_find(info.skeleton, world, travel, known.states_bones ? known.joints : NULL);

  info.roles = roles;
  info.has_reference = known.states_reference
                           ? known.has_reference
                           : ft_first_frame_is_reference(raw, roles, has_second_life_names);
  info.metres_per_unit = known.metres_per_unit > 0
                             ? known.metres_per_unit
                             : ft_detect_unit(raw, &info, has_second_life_names, NULL);

  /* Such a clip is played from wherever its frame 0 is, and knows nothing of a floor. */
  gboolean is_for_second_life = has_second_life_names && info.metres_per_unit == FT_METRES_PER_INCH;
  g_autoptr(FtClip) so_far = ft_clip_new_view(raw, &info, NULL, NULL, 0);
  g_auto(FtGlimpse) glimpse = ft_glimpse_take(so_far);

  info.up = known.states_up ? known.up : detect_up(&glimpse, is_for_second_life);
  info.source_start = info.has_reference ? 1 : 0;
  info.source_step = 1;
  ft_detect_soles(raw, &info);

  g_autoptr(FtClip) clip = ft_clip_new_view(raw, &info, NULL, NULL, 0);

  return ft_root_read_as(clip, !is_for_second_life && info.stated_unit == 0 &&
                                   ft_root_seems_to_add(&glimpse, info.up));
}
