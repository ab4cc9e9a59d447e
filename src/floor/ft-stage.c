#include "ft-stage.h"

#include "ft-sl-skeleton.h"

/* Which of the clip's joints moves a bone of Second Life's body. */
struct FtStageDriver {
  int joint;
  gboolean sets_position;
};

static const FtClipInfo *
clip_info(const FtStage *self)
{
  return ft_clip_get_info(self->clip);
}

static gboolean
differs(const FtTransform *a, const FtTransform *b)
{
  return ft_quat_angle_between(a->rotation, b->rotation) > 0.05 * FT_RADIANS_PER_DEGREE ||
         ft_vec3_distance(a->position, b->position) > 0.001;
}

/* The uploader drops joints that never leave frame 0, and their position channels with them. A few
 * frames are enough to tell, and keep the stage's cost fixed. */
static void
find_drivers(FtStage *self)
{
  const FtSkeleton *skeleton = clip_info(self)->skeleton;
  g_autofree FtTransform *first = g_new(FtTransform, skeleton->n_joints);
  g_autofree FtTransform *later = g_new(FtTransform, skeleton->n_joints);
  const int n_samples = 8;

  self->drivers = g_new0(struct FtStageDriver, FT_SL_N_BONES);
  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    self->drivers[bone].joint = FT_NO_JOINT;
  for (int j = 0; j < skeleton->n_joints; j++) {
    int bone = ft_sl_find_bone(skeleton->joints[j].name);

    if (bone != FT_NO_JOINT)
      self->drivers[bone].joint = j;
  }

  ft_clip_read_local(self->clip, 0, first);
  for (gint64 i = 0; i < n_samples && self->n_frames > 0; i++) {
    ft_clip_read_local(self->clip, self->first_frame + (int)(i * self->n_frames / n_samples),
                       later);
    for (int bone = 1; bone < FT_SL_N_BONES; bone++) {
      int j = self->drivers[bone].joint;

      self->drivers[bone].sets_position |= j != FT_NO_JOINT && !skeleton->positions_add &&
                                           ft_joint_has_position(&skeleton->joints[j]) &&
                                           differs(&first[j], &later[j]);
    }
  }
}

/* Of the 133 bones, fingers, tail and wings get flesh only when the clip has them. */
static FtShape *
shape_second_life_body(const FtStage *self)
{
  FtClipInfo info = *self->rig;
  g_autoptr(FtRoles) roles = ft_roles_copy(info.roles);
  g_autofree FtTransform *rest = ft_stage_new_pose(self);

  for (int bone = 0; bone < FT_SL_N_BONES; bone++) {
    if (roles->parts[bone] != FT_PART_BODY && self->drivers[bone].joint == FT_NO_JOINT)
      roles->parts[bone] = FT_PART_HELPER;
  }
  info.roles = roles;
  info.soles[FT_LEFT].meets_toe = info.soles[FT_RIGHT].meets_toe = TRUE;
  ft_clip_read_world(ft_sl_get_body(), 0, rest);
  return ft_shape_new(&info, rest);
}

/* A second root is another object, which no move of the hips could bring to the floor. */
static FtShape *
shape_file_body(const FtClipInfo *info, const FtTransform *world)
{
  FtShape *shape = ft_shape_new(info, world);
  int root = ft_skeleton_get_root(info->skeleton, info->roles->hips);

  for (int i = 0; i < shape->n_balls; i++)
    shape->balls[i].bears_weight &=
        ft_skeleton_is_within(info->skeleton, shape->balls[i].joints[0], root);
  return shape;
}

int
ft_body_get_first_frame(FtBody body, const FtClip *clip)
{
  return body == FT_BODY_SECOND_LIFE ? ft_clip_get_info(clip)->n_frames > 1
                                     : ft_clip_get_first_motion_frame(clip);
}

FtStage *
ft_stage_new(FtClip *clip, const FtAvatar *avatar)
{
  FtStage *self = g_atomic_rc_box_new0(FtStage);
  const FtClipInfo *info = ft_clip_get_info(clip);
  gboolean is_second_life = avatar->body == FT_BODY_SECOND_LIFE;
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);

  ft_clip_read_world(clip, 0, world);
  self->clip = ft_clip_ref(clip);
  self->avatar = *avatar;
  self->origin = world[info->roles->hips];
  self->first_frame = ft_body_get_first_frame(avatar->body, clip);
  self->n_frames = info->n_frames - self->first_frame;

  if (is_second_life) {
    self->rig = ft_clip_get_info(ft_sl_get_body());
    self->scale = avatar->size;
    find_drivers(self);
    self->shape = shape_second_life_body(self);
  } else {
    self->rig = info;
    self->scale = info->metres_per_unit * avatar->size / avatar->skeleton_size;
    self->shape = shape_file_body(info, world);
  }
  return self;
}

FtStage *
ft_stage_ref(FtStage *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtStage *self = data;

  ft_clip_unref(self->clip);
  ft_shape_free(self->shape);
  g_free(self->drivers);
}

void
ft_stage_unref(FtStage *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

FtTransform *
ft_stage_new_pose(const FtStage *self)
{
  return g_new0(FtTransform, self->rig->skeleton->n_joints);
}

static void
read_local_between(const FtClip *clip, double frame, FtTransform *local)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  double clamped = CLAMP(frame, 0, MAX(info->n_frames - 1, 0));
  int before = (int)clamped;
  double t = clamped - before;

  ft_clip_read_local(clip, before, local);
  if (t == 0)
    return;

  g_autofree FtTransform *next = g_new(FtTransform, info->skeleton->n_joints);

  ft_clip_read_local(clip, before + 1, next);
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    local[j].position = ft_vec3_lerp(local[j].position, next[j].position, t);
    local[j].rotation = ft_quat_slerp(local[j].rotation, next[j].rotation, t);
  }
}

static void
pose_file_body(const FtStage *self, double frame, FtTransform *pose)
{
  const FtClipInfo *info = clip_info(self);
  FtQuat upright = ft_up_get_turn_to_y(info->up);

  read_local_between(self->clip, frame, pose);
  ft_pose_to_world(info->skeleton, pose);

  /* Scaling about the origin shrinks the travel too; this gives it back. */
  FtVec3 travel = ft_vec3_sub(pose[info->roles->hips].position, self->origin.position);
  FtVec3 lost = ft_vec3_scale(travel, info->metres_per_unit - self->scale);

  for (int j = 0; j < info->skeleton->n_joints; j++) {
    pose[j].position =
        ft_quat_rotate(upright, ft_vec3_add_scaled(lost, pose[j].position, self->scale));
    pose[j].rotation = ft_quat_multiply(upright, pose[j].rotation);
  }
}

/* The same transform, for a skeleton whose axes are turned so that Y is up. */
static FtTransform
to_y_up(FtTransform transform, FtUp up)
{
  FtQuat turn = ft_up_get_turn_to_y(up);

  if (up == FT_UP_Y)
    return transform;
  return (FtTransform){
      ft_quat_rotate(turn, transform.position),
      ft_quat_multiply(turn, ft_quat_multiply(transform.rotation, ft_quat_invert(turn)))};
}

/* As the viewer does it: rotations go to bones by name, and the pelvis counts from frame 0. */
static void
pose_second_life_body(const FtStage *self, double frame, FtTransform *pose)
{
  const FtClipInfo *info = clip_info(self);
  g_autofree FtTransform *local = g_new(FtTransform, info->skeleton->n_joints);

  read_local_between(self->clip, frame, local);
  for (int j = 0; j < info->skeleton->n_joints; j++)
    local[j] = to_y_up(local[j], info->up);
  for (int bone = 0; bone < FT_SL_N_BONES; bone++) {
    const struct FtStageDriver *driver = &self->drivers[bone];

    pose[bone].rotation =
        driver->joint != FT_NO_JOINT ? local[driver->joint].rotation : FT_QUAT_IDENTITY;
    pose[bone].position =
        driver->sets_position
            ? ft_vec3_scale(local[driver->joint].position, info->metres_per_unit)
            : ft_vec3_scale(self->rig->skeleton->joints[bone].offset, self->scale);
  }

  FtTransform hips = local[info->roles->hips];
  FtTransform origin = to_y_up(self->origin, info->up);
  FtQuat unturn = ft_quat_invert(origin.rotation);

  for (int j = info->roles->hips; (j = info->skeleton->joints[j].parent) != FT_NO_JOINT;)
    hips = ft_transform_multiply(&local[j], hips);
  pose[0].rotation = ft_quat_multiply(unturn, hips.rotation);
  pose[0].position = ft_vec3_add_scaled(
      pose[0].position, ft_quat_rotate(unturn, ft_vec3_sub(hips.position, origin.position)),
      info->metres_per_unit);
  ft_pose_to_world(self->rig->skeleton, pose);
}

void
ft_stage_read_pose(const FtStage *self, double frame, FtTransform *pose)
{
  if (self->avatar.body == FT_BODY_SECOND_LIFE)
    pose_second_life_body(self, frame, pose);
  else
    pose_file_body(self, frame, pose);
  if (self->avatar.turn == 0)
    return;

  FtQuat turn = ft_quat_from_axis_angle(ft_vec3(0, 1, 0), self->avatar.turn);

  for (int j = 0; j < self->rig->skeleton->n_joints; j++)
    pose[j] = (FtTransform){ft_quat_rotate(turn, pose[j].position),
                            ft_quat_multiply(turn, pose[j].rotation)};
}

FtVec3
ft_stage_get_ball_centre(const FtStage *self, const FtTransform *pose, int ball)
{
  return ft_ball_get_centre(&self->shape->balls[ball], pose, self->scale);
}

double
ft_stage_get_ball_radius(const FtStage *self, int ball)
{
  return self->shape->balls[ball].radius * self->scale;
}

double
ft_stage_get_clearance(const FtStage *self, const FtTransform *pose, int *lowest_ball)
{
  double clearance = INFINITY;

  for (int ball = 0; ball < self->shape->n_balls; ball++) {
    if (!self->shape->balls[ball].bears_weight)
      continue;

    double height =
        ft_stage_get_ball_centre(self, pose, ball).y - ft_stage_get_ball_radius(self, ball);

    if (height < clearance && lowest_ball != NULL)
      *lowest_ball = ball;
    clearance = fmin(clearance, height);
  }
  return isinf(clearance) ? pose[self->rig->roles->hips].position.y : clearance;
}

FtVec3
ft_stage_get_toe_pivot(const FtStage *self, const FtTransform *pose, FtSide side)
{
  FtVec3 ball = ft_stage_get_ball_centre(self, pose, self->shape->toes[side]);
  int toe = ft_roles_get(self->rig->roles, FT_BONE_TOES, side);
  double near = 0.08 * ft_stage_get_leg_length(self);

  if (toe == FT_NO_JOINT || ft_stage_get_clip_joint(self, toe) == FT_NO_JOINT)
    return ball;
  /* Some rigs have a toe joint in name only, under the ankle. */
  return ft_vec3_distance(pose[toe].position, ball) < near ? pose[toe].position : ball;
}

double
ft_stage_get_height(const FtStage *self)
{
  return self->shape->span * self->scale;
}

double
ft_stage_get_leg_length(const FtStage *self)
{
  return self->shape->leg_length * self->scale;
}

FtVec3
ft_stage_shift_to_clip(const FtStage *self, FtVec3 shift)
{
  const FtClipInfo *info = clip_info(self);
  FtQuat turn = ft_quat_invert(ft_up_get_turn_to_y(info->up));

  if (self->avatar.body == FT_BODY_SECOND_LIFE)
    turn = ft_quat_multiply(self->origin.rotation, turn);
  return ft_vec3_scale(ft_quat_rotate(turn, shift), 1 / info->metres_per_unit);
}

int
ft_stage_get_clip_joint(const FtStage *self, int joint)
{
  return self->drivers != NULL ? self->drivers[joint].joint : joint;
}
