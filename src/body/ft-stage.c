#include "ft-stage.h"

#include "ft-aligned.h"

/* In metres. A character with longer legs was built as a giant, and counts as larger. */
#define LONGEST_LEG 1.2

static void
set_axes(FtStage *self)
{
  const FtBody *body = self->avatar.body;
  FtQuat upright = ft_up_get_turn_to_y(ft_clip_get_info(self->clip)->up);

  self->from_clip = body->counts_from_frame_0
                        ? ft_quat_multiply(upright, ft_quat_invert(self->origin.rotation))
                        : upright;
  self->rig_axes = body->has_own_bones ? ft_quat_invert(upright) : FT_QUAT_IDENTITY;
  self->turn = ft_quat_from_axis_angle(ft_vec3(0, 1, 0), self->avatar.turn);
  for (int j = 0; j < self->rig->skeleton->n_joints; j++)
    self->drivers[j].offset = ft_quat_rotate(
        self->rig_axes, ft_vec3_scale(self->rig->skeleton->joints[j].offset, self->scale));
}

static void
dress(FtStage *self, const FtSkin *skin)
{
  self->skin = skin != NULL ? ft_skin_ref((FtSkin *)skin) : NULL;
  if (!ft_skin_has_surface(skin))
    return;
  self->cover = ft_cover_new(skin, self->rig, self->shape, self->scale);
  /* A body in several files may come without its feet, which the world will give it. */
  gboolean has_feet =
      self->avatar.skin == NULL ||
      (ft_cover_has(self->cover, (FtZones){FT_ZONE_LEFT_TOES, FT_ZONE_LEFT_FOOT}) &&
       ft_cover_has(self->cover, (FtZones){FT_ZONE_RIGHT_FOOT, FT_ZONE_RIGHT_TOES}));

  self->stands_on_skin = has_feet && self->avatar.heels == 0;
  if (self->stands_on_skin)
    ft_cover_fit_shape(self->cover, self->rig, self->scale, self->shape);
}

static void
raise_avatar(FtStage *self)
{
  const FtAvatar *avatar = &self->avatar;

  self->start.y += avatar->hover + (avatar->seat == 0 ? avatar->heels : 0);
  if (avatar->heels > 0)
    ft_shape_add_soles(self->shape, self->rig, avatar->heels / self->scale);
}

static FtStage *
build(FtClip *clip, const FtAvatar *avatar)
{
  FtStage *self = g_atomic_rc_box_new0(FtStage);
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);

  self->clip = ft_clip_ref(clip);
  self->played = avatar->body->has_own_bones ? ft_clip_new_aligned(clip) : ft_clip_ref(clip);
  ft_clip_read_world(self->played, 0, world);
  self->avatar = *avatar;
  self->origin = world[info->roles->hips];
  self->first_frame = ft_body_get_first_frame(avatar->body, clip);
  self->n_frames = info->n_frames - self->first_frame;
  avatar->body->cast(self);
  set_axes(self);
  dress(self, avatar->body->has_own_bones ? avatar->skin : info->skin);
  raise_avatar(self);
  return self;
}

FtStage *
ft_stage_new(FtClip *clip, const FtAvatar *avatar)
{
  g_autoptr(FtStage) plain = build(clip, avatar);
  FtClip *amended = avatar->body->amend != NULL ? avatar->body->amend(plain) : NULL;

  if (amended == NULL)
    return g_steal_pointer(&plain);

  FtStage *self = build(clip, avatar);

  ft_clip_unref(self->played);
  self->played = amended;
  return self;
}

FtStage *
ft_stage_new_plain(FtClip *clip)
{
  return ft_stage_new(clip, &(FtAvatar){&ft_file_body, ft_clip_get_info(clip)->skeleton_size});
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
  ft_clip_unref(self->played);
  ft_shape_free(self->shape);
  g_free(self->drivers);
  g_clear_pointer(&self->skin, ft_skin_unref);
  g_clear_pointer(&self->cover, ft_cover_free);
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

FtAnchors
ft_stage_get_anchors(const FtStage *self, FtTransform hips)
{
  FtVec3 move = ft_stage_shift_from_clip(self, ft_vec3_sub(hips.position, self->origin.position));
  double reach = self->avatar.body->counts_from_frame_0 ? self->avatar.reach : 0;

  for (int axis = 0; axis < 3 && reach > 0; axis++)
    move.at[axis] = CLAMP(move.at[axis], -reach, reach);

  FtVec3 place = ft_quat_rotate(self->turn, ft_vec3_add(self->start, move));
  FtQuat turn = ft_quat_multiply(self->turn, self->from_clip);

  return (FtAnchors){
      {place, ft_quat_multiply(turn, hips.rotation)},
      {ft_vec3_add_scaled(place, ft_quat_rotate(turn, hips.position), -self->scale), turn}};
}

static FtTransform
find_clip_hips(const FtStage *self, const FtTransform *local)
{
  const FtClipInfo *info = ft_clip_get_info(self->played);
  FtTransform hips = local[info->roles->hips];

  for (int j = info->roles->hips; (j = info->skeleton->joints[j].parent) != FT_NO_JOINT;)
    hips = ft_transform_multiply(&local[j], hips);
  return hips;
}

static FtTransform
drive(const FtStage *self, const FtDriver *driver, const FtTransform *local)
{
  return (FtTransform){
      driver->sets_position ? ft_vec3_scale(local[driver->joint].position, self->position_scale)
                            : driver->offset,
      driver->joint != FT_NO_JOINT ? local[driver->joint].rotation : FT_QUAT_IDENTITY};
}

static void
pose_local(const FtStage *self, const FtTransform *local, FtTransform *pose)
{
  const FtSkeleton *rig = self->rig->skeleton;
  FtAnchors anchors = ft_stage_get_anchors(self, find_clip_hips(self, local));

  for (int j = 0; j < rig->n_joints; j++) {
    int parent = rig->joints[j].parent;

    pose[j] = j == self->rig->roles->hips
                  ? anchors.hips
                  : ft_transform_multiply(parent != FT_NO_JOINT ? &pose[parent] : &anchors.world,
                                          drive(self, &self->drivers[j], local));
  }
  for (int j = 0; j < rig->n_joints && !ft_quat_is_identity(self->rig_axes); j++)
    pose[j].rotation = ft_quat_multiply(pose[j].rotation, self->rig_axes);
}

void
ft_stage_read_pose(const FtStage *self, double frame, FtTransform *pose)
{
  g_autofree FtTransform *local =
      g_new(FtTransform, ft_clip_get_info(self->clip)->skeleton->n_joints);

  read_local_between(self->played, frame, local);
  pose_local(self, local, pose);
}

void
ft_stage_pose_row(const FtStage *self, const double *row, FtTransform *pose)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->played)->skeleton;
  g_autofree FtTransform *local = g_new(FtTransform, skeleton->n_joints);

  ft_pose_from_row(skeleton, row, local);
  pose_local(self, local, pose);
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

FtVec3
ft_stage_find_lowest(const FtStage *self, const FtTransform *pose)
{
  FtVec3 lowest = ft_vec3(0, INFINITY, 0);

  if (self->stands_on_skin)
    return ft_cover_find_least(self->cover, pose, ft_vec3(0, 1, 0), FT_WHOLE_SKIN);
  for (int ball = 0; ball < self->shape->n_balls; ball++) {
    if (!self->shape->balls[ball].bears_weight)
      continue;

    FtVec3 underside = ft_stage_get_ball_centre(self, pose, ball);

    underside.y -= ft_stage_get_ball_radius(self, ball);
    if (underside.y < lowest.y)
      lowest = underside;
  }
  return isinf(lowest.y) ? pose[self->rig->roles->hips].position : lowest;
}

double
ft_stage_get_clearance(const FtStage *self, const FtTransform *pose)
{
  return ft_stage_find_lowest(self, pose).y;
}

gboolean
ft_stage_stands_on_joints(const FtStage *self)
{
  return !self->avatar.body->has_own_bones && !self->stands_on_skin &&
         self->rig->soles[FT_LEFT].meets_toe;
}

double
ft_stage_get_tolerance(const FtStage *self)
{
  if (!self->stands_on_skin)
    return FT_STRICT_TOLERANCE * self->avatar.size;
  return FT_SKIN_TOLERANCE * fmax(self->avatar.size, ft_stage_get_leg_length(self) / LONGEST_LEG);
}

int
ft_stage_get_toe_joint(const FtStage *self, FtSide side)
{
  /* A body with its own bones turns on the same point whichever of them a file happens to list. */
  return self->avatar.body->has_own_bones ? FT_NO_JOINT
                                          : ft_roles_get(self->rig->roles, FT_BONE_TOES, side);
}

FtVec3
ft_stage_choose_toe_pivot(const FtStage *self, FtVec3 ball, FtVec3 joint)
{
  /* Some rigs have a toe joint in name only, under the ankle. */
  return ft_vec3_distance(joint, ball) < 0.08 * ft_stage_get_leg_length(self) ? joint : ball;
}

FtVec3
ft_stage_get_toe_pivot(const FtStage *self, const FtTransform *pose, FtSide side)
{
  FtVec3 ball = ft_stage_get_ball_centre(self, pose, self->shape->toes[side]);
  int toe = ft_stage_get_toe_joint(self, side);

  return toe != FT_NO_JOINT ? ft_stage_choose_toe_pivot(self, ball, pose[toe].position) : ball;
}

double
ft_stage_get_growth(const FtStage *self)
{
  return self->avatar.size / ft_clip_get_info(self->clip)->skeleton_size;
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
  return ft_vec3_scale(ft_quat_rotate(ft_quat_invert(self->from_clip), shift),
                       1 / ft_clip_get_info(self->clip)->metres_per_unit);
}

FtVec3
ft_stage_shift_from_clip(const FtStage *self, FtVec3 shift)
{
  return ft_vec3_scale(ft_quat_rotate(self->from_clip, shift),
                       ft_clip_get_info(self->clip)->metres_per_unit);
}
