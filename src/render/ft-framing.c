#include "ft-framing.h"

#define N_SAMPLES 24
#define BEARING_STEP (2 * G_PI / FT_N_BEARINGS)
#define FOLLOW_SECONDS 0.4
/* The share of a figure that may stick out into the margin of the picture. */
#define SLACK 0.1

static FtVec3
get_bearing(int b)
{
  return ft_vec3(sin(b * BEARING_STEP), 0, cos(b * BEARING_STEP));
}

static void
take_in_ball(FtFraming *self, const FtVec3 *bearings, FtVec3 hips, FtVec3 centre, double radius)
{
  self->bottom = fmin(self->bottom, centre.y - radius);
  self->top = fmax(self->top, centre.y + radius);
  for (int b = 0; b < FT_N_BEARINGS; b++)
    self->reach[b] =
        fmax(self->reach[b], ft_vec3_dot(ft_vec3_sub(centre, hips), bearings[b]) + radius);
}

static FtVec3
get_hips(const FtStage *stage, const FtTransform *pose)
{
  return pose[stage->rig->roles->joints[FT_BONE_PELVIS]].position;
}

/* Makes room for all but the outermost `slack` of a pose. A skin may have a hat or wings that its
 * flesh knows nothing of. */
static void
take_in(FtFraming *self, const FtStage *stage, const FtTransform *pose, FtVec3 hips, double slack)
{
  FtVec3 bearings[FT_N_BEARINGS];

  for (int b = 0; b < FT_N_BEARINGS; b++)
    bearings[b] = get_bearing(b);
  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    if (stage->cover == NULL || stage->shape->balls[ball].bears_weight)
      take_in_ball(self, bearings, hips, ft_stage_get_ball_centre(stage, pose, ball),
                   ft_stage_get_ball_radius(stage, ball) - slack);
  }
  for (int way = 0; way < 6 && stage->cover != NULL; way++)
    take_in_ball(self, bearings, hips,
                 ft_cover_find_least(stage->cover, pose, ft_up_get_vector(way), FT_WHOLE_SKIN),
                 -slack);
}

FtFraming
ft_framing_measure(const FtStage *stage)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtFraming self = {.bottom = INFINITY, .top = -INFINITY, .size = ft_stage_get_height(stage)};
  FtVec3 forward = ft_vec3(0, 0, 1e-3);

  for (int i = 0; i < N_SAMPLES; i++) {
    ft_stage_read_pose(
        stage, stage->first_frame + round(i * (stage->n_frames - 1.0) / (N_SAMPLES - 1)), pose);
    forward = ft_vec3_add(forward, ft_roles_get_facing(stage->rig->roles, pose, ft_vec3(0, 1, 0)));
    take_in(&self, stage, pose, get_hips(stage, pose), 0);
  }

  /* A seat may be far larger than its sitter. */
  for (int b = 0; b < FT_N_BEARINGS; b++)
    self.reach[b] = fmax(self.reach[b], 0.8 * fmin(stage->avatar.seat, 0.5));
  self.top = fmax(self.top, stage->avatar.seat > 0 ? stage->avatar.seat : -INFINITY);

  /* Clips mostly face along an axis, and then the grid should look square. */
  self.facing = atan2(forward.x, forward.z);
  if (fabs(remainder(self.facing, G_PI_2)) < 0.35)
    self.facing -= remainder(self.facing, G_PI_2);
  return self;
}

FtFraming
ft_framing_add_companion(const FtFraming *self, const FtStage *stage, const FtStage *other,
                         FtTransform place)
{
  g_autofree FtTransform *own = ft_stage_new_pose(stage);
  g_autofree FtTransform *pose = ft_stage_new_pose(other);
  FtFraming wider = *self;

  for (int i = 0; i < N_SAMPLES; i++) {
    double k = round(i * (stage->n_frames - 1.0) / (N_SAMPLES - 1));

    ft_stage_read_pose(stage, stage->first_frame + k, own);
    ft_stage_read_pose(other, other->first_frame + k, pose);
    for (int j = 0; j < other->rig->skeleton->n_joints; j++)
      pose[j] = ft_transform_multiply(&place, pose[j]);
    take_in(&wider, other, pose, get_hips(stage, own), 0);
  }
  wider.size = fmax(self->size, ft_stage_get_height(other));
  return wider;
}

FtFraming
ft_framing_include(const FtFraming *self, const FtStage *stage, double frame)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtFraming wider = *self;

  ft_stage_read_pose(stage, frame, pose);
  take_in(&wider, stage, pose, get_hips(stage, pose),
          SLACK * fmin(self->size, self->top - self->bottom));
  /* Sideways there is more to spare, and a camera that made way for every gesture would pump. */
  for (int b = 0; b < FT_N_BEARINGS; b++)
    wider.reach[b] = fmax(self->reach[b], wider.reach[b] - SLACK * self->size);
  return wider;
}

FtFraming
ft_framing_mix(const FtFraming *from, const FtFraming *to, double t)
{
  FtFraming mixed = *from;

  mixed.bottom += t * (to->bottom - from->bottom);
  mixed.top += t * (to->top - from->top);
  mixed.size += t * (to->size - from->size);
  mixed.facing += t * remainder(to->facing - from->facing, 2 * G_PI);
  for (int b = 0; b < FT_N_BEARINGS; b++)
    mixed.reach[b] += t * (to->reach[b] - from->reach[b]);
  return mixed;
}

double
ft_framing_get_reach(const FtFraming *self, double bearing)
{
  double steps = remainder(bearing, 2 * G_PI) / BEARING_STEP + FT_N_BEARINGS;
  int before = (int)steps;
  double t = steps - before;

  return (1 - t) * self->reach[before % FT_N_BEARINGS] +
         t * self->reach[(before + 1) % FT_N_BEARINGS];
}

FtVec3
ft_framing_get_travel(const FtStage *stage)
{
  g_autofree FtTransform *start = ft_stage_new_pose(stage);
  g_autofree FtTransform *end = ft_stage_new_pose(stage);
  int pelvis = stage->rig->roles->joints[FT_BONE_PELVIS];

  ft_stage_read_pose(stage, stage->first_frame, start);
  ft_stage_read_pose(stage, stage->first_frame + stage->n_frames - 1, end);
  return ft_vec3_flatten(ft_vec3_sub(end[pelvis].position, start[pelvis].position),
                         ft_vec3(0, 1, 0));
}

FtVec3
ft_framing_read_pose(const FtStage *stage, double frame, FtTransform *pose)
{
  double period = MAX(stage->n_frames - 1, 0);
  double at = frame - stage->first_frame;
  double laps = ft_clip_get_info(stage->clip)->is_cycle && period > 0 ? floor(at / period) : 0;

  ft_stage_read_pose(stage, stage->first_frame + CLAMP(at - laps * period, 0, period), pose);
  return laps != 0 ? ft_vec3_scale(ft_framing_get_travel(stage), laps) : ft_vec3(0, 0, 0);
}

FtVec3
ft_framing_follow(const FtStage *stage, double frame)
{
  static const double weights[] = {1 / 9.0, 2 / 9.0, 3 / 9.0, 2 / 9.0, 1 / 9.0};
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  double stride = FOLLOW_SECONDS * ft_clip_get_rate(stage->clip) / 2;
  FtVec3 hips[G_N_ELEMENTS(weights)];
  FtVec3 lag = ft_vec3(0, 0, 0);

  /* A reference pose has no neighbours, and may be far from the motion. */
  if (frame < stage->first_frame) {
    ft_stage_read_pose(stage, frame, pose);
    return get_hips(stage, pose);
  }
  for (int i = 0; i < 5; i++) {
    FtVec3 travel = ft_framing_read_pose(stage, frame + (i - 2) * stride, pose);

    hips[i] = ft_vec3_add(get_hips(stage, pose), travel);
  }
  for (int i = 0; i < 5; i++)
    lag = ft_vec3_add_scaled(lag, ft_vec3_sub(hips[i], hips[2]), weights[i]);

  /* A figure that teleports must not leave the camera halfway. */
  double limit = 0.2 * ft_stage_get_height(stage);

  return ft_vec3_add_scaled(hips[2], lag, limit / fmax(ft_vec3_length(lag), limit));
}
