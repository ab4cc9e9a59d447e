#include "ft-sweep.h"

#include "ft-stage-bundles.h"

#define ROUGH_LEGS 0.004

typedef struct {
  const FtStage *stage;
  FtSweepFunc *func;
  gpointer data;
} FleshSweep;

typedef struct {
  const FtStage *stage;
  const int *joints;
  int n_joints;
  FtPoseFunc *func;
  gpointer data;
} JointSweep;

static gboolean
is_wanted(const FtShape *shape, int ball)
{
  return shape->balls[ball].bears_weight || ball == shape->toes[FT_LEFT] ||
         ball == shape->toes[FT_RIGHT];
}

static gboolean
has_offset(const FtBall *ball)
{
  return ft_vec3_dot(ball->offset, ball->offset) > 0;
}

/* As ft_ball_get_centre(). Most balls sit on a joint, and need no `room`. */
static const FtVec3Bundle *
place_ball(const FtStage *stage, const FtTransformBundle *restrict pose, const FtBall *ball,
           FtVec3Bundle *restrict room)
{
  const FtTransformBundle *first = &pose[ball->joints[0]];
  const FtVec3Bundle *second = &pose[ball->joints[1]].position;
  const FtVec3Bundle *third = &pose[ball->joints[2]].position;
  FtVec3 weights = ft_vec3(ball->weights[0], ball->weights[1], ball->weights[2]);

  if (weights.x == 1 && weights.y == 0 && weights.z == 0) {
    if (!has_offset(ball))
      return &first->position;
    *room = first->position;
  } else {
    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtVec3 sum = ft_vec3_scale(ft_bundle_get_vec3(&first->position, i), weights.x);

      sum = ft_vec3_add_scaled(sum, ft_bundle_get_vec3(second, i), weights.y);
      ft_bundle_set_vec3(room, i, ft_vec3_add_scaled(sum, ft_bundle_get_vec3(third, i), weights.z));
    }
  }
  if (has_offset(ball)) {
    FtVec3 offset = ft_quat_rotate(stage->rig_axes, ft_vec3_scale(ball->offset, stage->scale));

    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtVec3 turned = ft_quat_rotate(ft_bundle_get_quat(&first->rotation, i), offset);

      ft_bundle_set_vec3(room, i, ft_vec3_add(ft_bundle_get_vec3(room, i), turned));
    }
  }
  return room;
}

static void
place_toe_pivot(const FtStage *stage, const FtTransformBundle *pose, FtSide side,
                FtSweptFrames *frames)
{
  int toe = ft_stage_get_toe_joint(stage, side);
  FtVec3Bundle *pivots = &frames->toe_pivots[side];

  *pivots = *frames->centres[stage->shape->toes[side]];
  for (int i = 0; i < frames->n && toe != FT_NO_JOINT; i++)
    ft_bundle_set_vec3(pivots, i,
                       ft_stage_choose_toe_pivot(stage, ft_bundle_get_vec3(pivots, i),
                                                 ft_bundle_get_vec3(&pose[toe].position, i)));
}

static double
search_body(const FtCover *cover, const FtGauge *gauges, double slack)
{
  static const FtZone zones[] = {FT_ZONE_TRUNK, FT_ZONE_LEFT_HAND, FT_ZONE_RIGHT_HAND};
  double least = INFINITY;

  for (size_t i = 0; i < G_N_ELEMENTS(zones); i++)
    least = ft_cover_search(cover, gauges, (FtZones){zones[i], zones[i]}, slack, least);
  return least;
}

/* The rest of the body need be found exactly only where it may be the lowest. */
static void
measure_skin(const FtStage *stage, const FtTransformBundle *pose, FtSweptFrames *frames)
{
  const FtCover *cover = stage->cover;
  double rough = ROUGH_LEGS * ft_stage_get_leg_length(stage);
  g_autofree FtGauge *gauges = g_new(FtGauge, cover->n_binds);

  for (int i = 0; i < frames->n; i++) {
    double feet = INFINITY;

    for (int b = 0; b < cover->n_binds; b++) {
      FtTransform joint = ft_bundle_get_transform(&pose[cover->binds[b].joint], i);

      if (!ft_quat_is_identity(stage->rig_axes))
        joint.rotation = ft_quat_multiply(joint.rotation, stage->rig_axes);
      gauges[b] = ft_cover_gauge(&cover->binds[b].frame, &joint, ft_vec3(0, 1, 0));
    }
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      frames->skin[side][i] =
          ft_cover_search(cover, gauges, (FtZones){ft_zone_of_foot(side), ft_zone_of_toes(side)},
                          cover->slack, INFINITY);
      feet = fmin(feet, frames->skin[side][i]);
    }
    frames->skin[FT_CENTRE][i] = search_body(cover, gauges, rough);
    if (frames->skin[FT_CENTRE][i] - rough < feet)
      frames->skin[FT_CENTRE][i] = search_body(cover, gauges, cover->slack);
  }
}

static void
report_flesh(int k, int n, const FtTransformBundle *pose, gpointer data)
{
  const FleshSweep *self = data;
  const FtStage *stage = self->stage;
  const FtShape *shape = stage->shape;
  g_autofree FtVec3Bundle *room = g_new(FtVec3Bundle, shape->n_balls);
  g_autofree const FtVec3Bundle **centres = g_new0(const FtVec3Bundle *, shape->n_balls);
  FtSweptFrames frames = {k, n, &pose[stage->rig->roles->hips].position, .centres = centres};

  for (int ball = 0; ball < shape->n_balls; ball++) {
    if (is_wanted(shape, ball))
      centres[ball] = place_ball(stage, pose, &shape->balls[ball], &room[ball]);
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT && shape->toes[side] >= 0; side++)
    place_toe_pivot(stage, pose, side, &frames);
  if (stage->stands_on_skin)
    measure_skin(stage, pose, &frames);
  self->func(&frames, self->data);
}

gboolean
ft_stage_sweep(const FtStage *stage, FtSweepFunc *func, gpointer data, GCancellable *cancellable)
{
  g_autofree FtNeed *needs = g_new0(FtNeed, stage->rig->skeleton->n_joints);

  for (int index = 0; index < stage->shape->n_balls; index++) {
    const FtBall *ball = &stage->shape->balls[index];

    for (int i = 0; i < 3 && is_wanted(stage->shape, index); i++)
      needs[ball->joints[i]] =
          MAX(needs[ball->joints[i]], i == 0 && has_offset(ball) ? FT_NEED_ALL : FT_NEED_PLACE);
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    int toe = ft_stage_get_toe_joint(stage, side);

    if (toe != FT_NO_JOINT)
      needs[toe] = MAX(needs[toe], FT_NEED_PLACE);
  }
  for (int i = 0; stage->stands_on_skin && i < stage->cover->n_binds; i++)
    needs[stage->cover->binds[i].joint] = FT_NEED_ALL;
  return ft_stage_pose_bundles(stage, needs, report_flesh, &(FleshSweep){stage, func, data},
                               cancellable);
}

static void
report_joints(int k, int n, const FtTransformBundle *bundles, gpointer data)
{
  const JointSweep *self = data;
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);

  for (int i = 0; i < n; i++) {
    for (const int *joint = self->joints; joint < self->joints + self->n_joints; joint++) {
      if (*joint == FT_NO_JOINT)
        continue;

      FtTransform posed = ft_bundle_get_transform(&bundles[*joint], i);

      pose[*joint] =
          (FtTransform){posed.position, ft_quat_multiply(posed.rotation, self->stage->rig_axes)};
    }
    self->func(k + i, pose, self->data);
  }
}

gboolean
ft_stage_sweep_joints(const FtStage *stage, const int *joints, int n_joints, FtPoseFunc *func,
                      gpointer data, GCancellable *cancellable)
{
  g_autofree FtNeed *needs = g_new0(FtNeed, stage->rig->skeleton->n_joints);

  for (int i = 0; i < n_joints; i++) {
    if (joints[i] != FT_NO_JOINT)
      needs[joints[i]] = FT_NEED_ALL;
  }
  return ft_stage_pose_bundles(stage, needs, report_joints,
                               &(JointSweep){stage, joints, n_joints, func, data}, cancellable);
}
