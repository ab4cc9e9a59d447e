#include "ft-sl-constraints.h"

#include "ft-ik.h"
#include "ft-shift.h"
#include "ft-sl-joints.h"

/* The viewer seeks the ground this far above and below a point. */
#define GROUND_REACH_METRES 1
/* A chain lets go of a target whose squared distance, times this, passes its own squared length. */
#define REACH_SHARE 0.95
#define LETTING_GO 0.2

enum { PINS_POINT, KEEPS_TO_PLANE };
enum { DIRECTION = 2 };

typedef struct {
  FtSlConstraint constraint;
  int bone;
  FtVec3 anchor; /* On the ground, once it has been fixed there. */
} Pin;

typedef struct {
  FtStage *stage; /* Without them. */
  int n_pins;
  Pin pins[FT_SL_MAX_CONSTRAINTS]; /* In the order that the viewer applies them. */
} Player;

double
ft_sl_constraint_get_weight(const FtSlConstraint *self, double time)
{
  const float *t = self->times;

  if (time < t[0] || time > t[3])
    return 0;
  return fmin(time < t[1] ? (time - t[0]) / (t[1] - t[0]) : 1,
              time > t[2] ? (t[3] - time) / (t[3] - t[2]) : 1);
}

static FtVec3
get_vector(const FtSlConstraint *self, int index)
{
  return ft_vec3(self->vectors[index][0], self->vectors[index][1], self->vectors[index][2]);
}

FtVec3
ft_sl_constraint_get_point(const FtSlConstraint *self, int end, const FtStage *stage,
                           const FtTransform *pose)
{
  const FtSlVolume *volume = &ft_sl_volumes[ft_sl_constraint_get_volume(self, end)];
  FtAffine frame = ft_sl_volume_get_frame(volume);
  FtVec3 point = frame.origin;

  for (int axis = 0; axis < 3; axis++)
    point =
        ft_vec3_add_scaled(point, frame.axes[axis], self->vectors[end][axis] * volume->scale[axis]);
  return ft_transform_point(&pose[ft_sl_find_bone(volume->bone)],
                            ft_vec3_scale(ft_sl_to_bvh_axes(point.at), stage->scale));
}

FtSlConstraint
ft_sl_constraint_for_ground(const FtStage *stage, const FtTransform *pose)
{
  FtSlConstraint self = {0, KEEPS_TO_PLANE, {"PELVIS", "GROUND"}};
  const FtSlVolume *volume = &ft_sl_volumes[ft_sl_constraint_get_volume(&self, FT_SL_SOURCE)];
  FtAffine frame = ft_sl_volume_get_frame(volume);
  double height = ft_sl_constraint_get_point(&self, FT_SL_SOURCE, stage, pose).y / stage->scale;
  FtVec3 down = ft_sl_from_bvh_axes(
      ft_quat_rotate(ft_quat_invert(pose[FT_SL_PELVIS].rotation), ft_vec3(0, -height, 0)));

  for (int axis = 0; axis < 3; axis++)
    self.vectors[FT_SL_SOURCE][axis] =
        (float)(ft_vec3_dot(down, frame.axes[axis]) / volume->scale[axis]);
  return self;
}

gboolean
ft_sl_constraint_grounds_pelvis(const FtSlConstraint *self)
{
  int source = ft_sl_constraint_get_volume(self, FT_SL_SOURCE);

  return self->chain_length == 0 && source >= 0 &&
         ft_sl_find_bone(ft_sl_volumes[source].bone) == FT_SL_PELVIS &&
         ft_sl_constraint_get_volume(self, FT_SL_TARGET) == FT_SL_GROUND;
}

gboolean
ft_sl_animation_grounds_pelvis(const FtSlAnimation *self)
{
  for (guint i = 0; ft_sl_animation_is_constrained(self) && i < self->constraints->len; i++) {
    if (ft_sl_constraint_grounds_pelvis(ft_sl_animation_get_constraint(self, i)))
      return TRUE;
  }
  return FALSE;
}

gboolean
ft_sl_pelvis_is_grounded(const FtStage *stage)
{
  const FtSlAnimation *animation = ft_sl_animation_of(stage->clip);

  if (stage->avatar.body->amend == NULL || !ft_sl_animation_is_constrained(animation))
    return FALSE;

  double start = ft_sl_animation_get_time(animation, stage->clip, stage->first_frame);
  double end =
      ft_sl_animation_get_time(animation, stage->clip, stage->first_frame + stage->n_frames - 1);

  for (guint i = 0; i < animation->constraints->len; i++) {
    const FtSlConstraint *constraint = ft_sl_animation_get_constraint(animation, i);

    if (ft_sl_constraint_grounds_pelvis(constraint) &&
        ft_sl_constraint_get_weight(constraint, start) == 1 &&
        ft_sl_constraint_get_weight(constraint, end) == 1)
      return TRUE;
  }
  return FALSE;
}

static FtVec3
find_ground(FtVec3 point)
{
  point.y = CLAMP(0, point.y - GROUND_REACH_METRES, point.y + GROUND_REACH_METRES);
  return point;
}

/* From the point to where the pin would have it. */
static FtVec3
find_gap(const Pin *pin, const FtStage *stage, const FtTransform *pose, double time)
{
  const FtSlConstraint *self = &pin->constraint;
  int target = ft_sl_constraint_get_volume(self, FT_SL_TARGET);
  FtVec3 point = ft_sl_constraint_get_point(self, FT_SL_SOURCE, stage, pose);
  FtVec3 goal, normal = ft_vec3(0, 1, 0);

  if (target == FT_SL_GROUND) {
    goal = ft_vec3_add(time < self->times[1] ? find_ground(point) : pin->anchor,
                       ft_sl_to_bvh_axes(get_vector(self, FT_SL_TARGET).at));
  } else {
    FtVec3 given = get_vector(self, DIRECTION);
    FtVec3 across = ft_vec3_length(given) > 0 ? given : get_vector(self, FT_SL_TARGET);

    goal = ft_sl_constraint_get_point(self, FT_SL_TARGET, stage, pose);
    normal = ft_quat_rotate(pose[ft_sl_find_bone(ft_sl_volumes[target].bone)].rotation,
                            ft_vec3_normalize(ft_sl_to_bvh_axes(across.at)));
  }

  FtVec3 gap = ft_vec3_sub(goal, point);

  return self->type == KEEPS_TO_PLANE ? ft_vec3_scale(normal, ft_vec3_dot(gap, normal)) : gap;
}

static double
get_grip(const Pin *pin, const FtStage *stage, const FtTransform *pose, FtVec3 gap)
{
  FtVec3 point = ft_sl_constraint_get_point(&pin->constraint, FT_SL_SOURCE, stage, pose);
  double reach = ft_vec3_distance(point, pose[pin->bone].position);
  int top = pin->bone;

  for (int i = 0; i < pin->constraint.chain_length; i++, top = ft_sl_bones[top].parent)
    reach += ft_vec3_distance(pose[top].position, pose[ft_sl_bones[top].parent].position);

  double stretch = ft_vec3_distance(pose[top].position, ft_vec3_add(point, gap)) / reach;

  return reach > 0 ? CLAMP(1 - (REACH_SHARE * stretch * stretch - 1) / LETTING_GO, 0, 1) : 0;
}

static void
shift_bone(const FtStage *stage, const FtTransform *pose, int bone, FtVec3 shift, double *row)
{
  const FtClipInfo *info = ft_clip_get_info(stage->played);
  int joint = stage->drivers[bone].joint;

  if (bone == FT_SL_PELVIS) {
    ft_row_shift_body(info, row, ft_stage_shift_to_clip(stage, shift));
    return;
  }

  FtQuat back =
      ft_quat_invert(ft_stage_get_driver_frame(stage, pose, ft_sl_bones[bone].parent).rotation);

  ft_row_set_position(info->skeleton, row, joint,
                      ft_vec3_add_scaled(ft_row_get_position(info->skeleton, row, joint),
                                         ft_quat_rotate(back, shift), 1 / stage->position_scale));
}

/* The bone keeps its own rotation. Of a longer chain, the lowest two bones turn. */
static void
bend_chain(const Pin *pin, const FtStage *stage, const FtTransform *pose, FtVec3 shift, double *row)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->played)->skeleton;
  int middle = ft_sl_bones[pin->bone].parent, upper = ft_sl_bones[middle].parent;
  FtIkLimb posed = {.middle = ft_stage_get_driver_frame(stage, pose, middle),
                    .end = ft_stage_get_driver_frame(stage, pose, pin->bone)};
  FtTransform goal = {ft_vec3_add(posed.end.position, shift), posed.end.rotation};
  FtLimb limb = {.middle = stage->drivers[middle].joint, .end = stage->drivers[pin->bone].joint};

  if (pin->constraint.chain_length == 1) {
    FtQuat turn = ft_quat_between(ft_vec3_sub(posed.end.position, posed.middle.position),
                                  ft_vec3_sub(goal.position, posed.middle.position));

    ft_ik_turn(skeleton, row, limb.middle, posed.middle.rotation, turn);
    ft_ik_turn(skeleton, row, limb.end, ft_quat_multiply(turn, posed.end.rotation),
               ft_quat_invert(turn));
    return;
  }

  /* Knees bend backwards, and elbows forwards. */
  FtVec3 bends = ft_vec3(0, 0, ft_sl_group_has(FT_SL_LOWER_BODY, middle) ? -1 : 1);

  limb.upper = stage->drivers[upper].joint;
  posed.upper = ft_stage_get_driver_frame(stage, pose, upper);
  posed.hinge =
      ft_quat_rotate(pose[upper].rotation,
                     ft_vec3_normalize(ft_vec3_cross(ft_sl_joint_get_offset(middle), bends)));
  ft_ik_reach(skeleton, limb, &posed, goal, row);
}

/* Applies the pins to a row, and leaves its pose in `pose`. */
static void
apply(const Player *self, int frame, double *row, FtTransform *pose)
{
  const FtStage *stage = self->stage;
  double time = ft_sl_animation_get_time(ft_sl_animation_of(stage->clip), stage->clip, frame);

  ft_stage_pose_row(stage, row, pose);
  for (const Pin *pin = self->pins; pin < self->pins + self->n_pins; pin++) {
    double weight = ft_sl_constraint_get_weight(&pin->constraint, time);

    if (weight == 0)
      continue;

    FtVec3 gap = find_gap(pin, stage, pose, time);

    if (pin->constraint.chain_length == 0)
      shift_bone(stage, pose, pin->bone, ft_vec3_scale(gap, weight), row);
    else
      bend_chain(pin, stage, pose, ft_vec3_scale(gap, weight * get_grip(pin, stage, pose, gap)),
                 row);
    ft_stage_pose_row(stage, row, pose);
  }
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Player *self = data;
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);

  ft_clip_read_row(base, frame, row);
  if (frame >= self->stage->first_frame)
    apply(self, frame, row, pose);
}

/* The ground under a point is fixed when its constraint has eased in. */
static FtVec3
find_anchor(const Player *self, const FtSlConstraint *constraint)
{
  const FtStage *stage = self->stage;
  const FtSlAnimation *animation = ft_sl_animation_of(stage->clip);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  g_autofree double *row = ft_clip_new_row(stage->played);
  double at = ft_clip_frame_from_source(
      stage->clip, animation->source_start + constraint->times[1] * animation->source_rate);
  int frame = (int)CLAMP(round(at), stage->first_frame, stage->first_frame + stage->n_frames - 1);

  ft_clip_read_row(stage->played, frame, row);
  apply(self, frame, row, pose);
  return find_ground(ft_sl_constraint_get_point(constraint, FT_SL_SOURCE, stage, pose));
}

static gboolean
can_play(const FtSlConstraint *self, const FtStage *stage)
{
  const FtSlAnimation *animation = ft_sl_animation_of(stage->clip);

  if (!ft_sl_constraint_is_sound(self, animation))
    return FALSE;

  int bone = ft_sl_find_bone(ft_sl_volumes[ft_sl_constraint_get_volume(self, FT_SL_SOURCE)].bone);

  if (self->chain_length == 0 && !ft_sl_animation_keys(animation, bone, FT_SL_POSITIONS))
    return FALSE;
  for (int i = 0; i <= self->chain_length; i++, bone = ft_sl_bones[bone].parent) {
    if (stage->drivers[bone].joint == FT_NO_JOINT)
      return FALSE;
  }
  return TRUE;
}

static void
free_player(gpointer data)
{
  Player *self = data;

  ft_stage_unref(self->stage);
  g_free(self);
}

FtClip *
ft_sl_constrain(FtStage *stage)
{
  const FtSlAnimation *animation = ft_sl_animation_of(stage->clip);

  if (!ft_sl_animation_is_constrained(animation) || stage->n_frames == 0)
    return NULL;

  Player *self = g_new0(Player, 1);

  self->stage = ft_stage_ref(stage);
  for (guint i = animation->constraints->len; i-- > 0;) {
    const FtSlConstraint *constraint = ft_sl_animation_get_constraint(animation, i);

    if (!can_play(constraint, stage))
      continue;

    const FtSlVolume *volume =
        &ft_sl_volumes[ft_sl_constraint_get_volume(constraint, FT_SL_SOURCE)];

    self->pins[self->n_pins] =
        (Pin){*constraint, ft_sl_find_bone(volume->bone), find_anchor(self, constraint)};
    self->n_pins++;
  }
  return ft_clip_new_view_full(stage->played, ft_clip_get_info(stage->played), read_row, self,
                               free_player);
}
