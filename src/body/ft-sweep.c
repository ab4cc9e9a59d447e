#include "ft-sweep.h"

#include "ft-parallel.h"

#define FRAMES_AT_ONCE 512

typedef struct {
  const FtStage *stage;
  FtSweepFunc *func;
  gpointer data;
} Sweep;

static void
sweep_range(int first, int end, gpointer data)
{
  const Sweep *self = data;
  const FtStage *stage = self->stage;
  const FtShape *shape = stage->shape;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  g_autofree FtVec3 *centres = g_new0(FtVec3, shape->n_balls);

  for (int k = first; k < end; k++) {
    FtSweptFrame frame = {k, .centres = centres};

    ft_stage_read_pose(stage, stage->first_frame + k, pose);
    frame.hips = pose[stage->rig->roles->hips].position;
    for (int ball = 0; ball < shape->n_balls; ball++) {
      if (shape->balls[ball].bears_weight)
        centres[ball] = ft_stage_get_ball_centre(stage, pose, ball);
    }
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      if (shape->toes[side] >= 0)
        frame.toe_pivots[side] = ft_stage_get_toe_pivot(stage, pose, side);
    }
    self->func(&frame, self->data);
  }
}

gboolean
ft_stage_sweep(const FtStage *stage, FtSweepFunc *func, gpointer data, GCancellable *cancellable)
{
  return ft_parallel_for(stage->n_frames, FRAMES_AT_ONCE, sweep_range, &(Sweep){stage, func, data},
                         cancellable);
}
