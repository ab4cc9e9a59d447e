#include "ft-stage.h"

static void
cast(FtStage *stage)
{
  const FtClipInfo *info = ft_clip_get_info(stage->clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  int root = ft_skeleton_get_root(info->skeleton, info->roles->hips);

  ft_clip_read_world(stage->clip, 0, world);
  stage->rig = info;
  stage->scale = info->metres_per_unit * ft_stage_get_growth(stage);
  stage->position_scale = stage->scale;
  stage->start = ft_quat_rotate(ft_up_get_turn_to_y(info->up),
                                ft_vec3_scale(stage->origin.position, stage->scale));
  stage->drivers = g_new(FtDriver, info->skeleton->n_joints);
  for (int j = 0; j < info->skeleton->n_joints; j++)
    stage->drivers[j] = (FtDriver){j, ft_joint_has_position(&info->skeleton->joints[j])};

  /* A second root is another object, which no move of the hips could bring to the floor. */
  stage->shape = ft_shape_new(info, world);
  for (FtBall *ball = stage->shape->balls; ball < stage->shape->balls + stage->shape->n_balls;
       ball++)
    ball->bears_weight &= ft_skeleton_is_within(info->skeleton, ball->joints[0], root);
}

const FtBody ft_file_body = {"file", .floor_doubt = 0.06, .cast = cast};
