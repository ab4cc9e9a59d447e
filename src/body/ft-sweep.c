#include "ft-sweep.h"

#include "ft-stage-bundles.h"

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

/* As ft_ball_get_centre(). Most balls sit on a joint, and many others have no offset. */
static void
place_ball(const FtStage *stage, const FtTransformBundle *pose, int index, FtVec3 *centres)
{
  const FtBall *ball = &stage->shape->balls[index];
  const FtTransformBundle *first = &pose[ball->joints[0]];
  const FtVec3Bundle *second = &pose[ball->joints[1]].position;
  const FtVec3Bundle *third = &pose[ball->joints[2]].position;
  const FtVec3Bundle *centre = &first->position;
  FtVec3Bundle mixed, moved;

  if (ball->weights[0] != 1 || ball->weights[1] != 0 || ball->weights[2] != 0) {
    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtVec3 sum = ft_vec3_scale(ft_bundle_get_vec3(&first->position, i), ball->weights[0]);

      sum = ft_vec3_add_scaled(sum, ft_bundle_get_vec3(second, i), ball->weights[1]);
      sum = ft_vec3_add_scaled(sum, ft_bundle_get_vec3(third, i), ball->weights[2]);
      ft_bundle_set_vec3(&mixed, i, sum);
    }
    centre = &mixed;
  }
  if (ft_vec3_dot(ball->offset, ball->offset) > 0) {
    FtVec3 offset = ft_quat_rotate(stage->rig_axes, ft_vec3_scale(ball->offset, stage->scale));

    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      FtVec3 turned = ft_quat_rotate(ft_bundle_get_quat(&first->rotation, i), offset);

      ft_bundle_set_vec3(&moved, i, ft_vec3_add(ft_bundle_get_vec3(centre, i), turned));
    }
    centre = &moved;
  }
  for (int i = 0; i < FT_BUNDLE_SIZE; i++)
    centres[(gsize)i * stage->shape->n_balls + index] = ft_bundle_get_vec3(centre, i);
}

static FtVec3
get_toe_pivot(const FtStage *stage, const FtTransformBundle *pose, int i, FtSide side, FtVec3 ball)
{
  int toe = ft_stage_get_toe_joint(stage, side);

  if (toe == FT_NO_JOINT)
    return ball;
  return ft_stage_choose_toe_pivot(stage, ball, ft_bundle_get_vec3(&pose[toe].position, i));
}

static void
report_flesh(int k, int n, const FtTransformBundle *pose, gpointer data)
{
  const FleshSweep *self = data;
  const FtStage *stage = self->stage;
  const FtShape *shape = stage->shape;
  /* By frame, then by ball. */
  g_autofree FtVec3 *centres = g_new0(FtVec3, (gsize)FT_BUNDLE_SIZE * shape->n_balls);

  for (int ball = 0; ball < shape->n_balls; ball++) {
    if (is_wanted(shape, ball))
      place_ball(stage, pose, ball, centres);
  }
  for (int i = 0; i < n; i++) {
    FtSweptFrame frame = {k + i, ft_bundle_get_vec3(&pose[stage->rig->roles->hips].position, i),
                          .centres = centres + (gsize)i * shape->n_balls};

    for (FtSide side = FT_LEFT; side <= FT_RIGHT && shape->toes[side] >= 0; side++)
      frame.toe_pivots[side] =
          get_toe_pivot(stage, pose, i, side, frame.centres[shape->toes[side]]);
    self->func(&frame, self->data);
  }
}

gboolean
ft_stage_sweep(const FtStage *stage, FtSweepFunc *func, gpointer data, GCancellable *cancellable)
{
  g_autofree gboolean *wanted = g_new0(gboolean, stage->rig->skeleton->n_joints);

  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    for (int i = 0; i < 3 && is_wanted(stage->shape, ball); i++)
      wanted[stage->shape->balls[ball].joints[i]] = TRUE;
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (ft_stage_get_toe_joint(stage, side) != FT_NO_JOINT)
      wanted[ft_stage_get_toe_joint(stage, side)] = TRUE;
  }
  return ft_stage_pose_bundles(stage, wanted, report_flesh, &(FleshSweep){stage, func, data},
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
  g_autofree gboolean *wanted = g_new0(gboolean, stage->rig->skeleton->n_joints);

  for (int i = 0; i < n_joints; i++) {
    if (joints[i] != FT_NO_JOINT)
      wanted[joints[i]] = TRUE;
  }
  return ft_stage_pose_bundles(stage, wanted, report_joints,
                               &(JointSweep){stage, joints, n_joints, func, data}, cancellable);
}
