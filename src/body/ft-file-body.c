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
  stage->drivers = g_new(FtDriver, info->skeleton->n_joints);
  for (int j = 0; j < info->skeleton->n_joints; j++)
    stage->drivers[j] = (FtDriver){j, ft_joint_has_position(&info->skeleton->joints[j])};

  /* A second root is another object, which no move of the hips could bring to the floor. */
  stage->shape = ft_shape_new(info, world);
  for (FtBall *ball = stage->shape->balls; ball < stage->shape->balls + stage->shape->n_balls;
       ball++)
    ball->bears_weight &= ft_skeleton_is_within(info->skeleton, ball->joints[0], root);
}

static void
pose_body(const FtStage *stage, FtTransform *local, FtTransform *pose)
{
  const FtClipInfo *info = stage->rig;
  FtQuat upright = ft_up_get_turn_to_y(info->up);

  ft_pose_to_world(info->skeleton, local);

  /* Scaling about the origin shrinks the travel too; this gives it back. */
  FtVec3 travel = ft_vec3_sub(local[info->roles->hips].position, stage->origin.position);
  FtVec3 lost = ft_vec3_scale(travel, info->metres_per_unit - stage->scale);

  for (int j = 0; j < info->skeleton->n_joints; j++)
    pose[j] = (FtTransform){
        ft_quat_rotate(upright, ft_vec3_add_scaled(lost, local[j].position, stage->scale)),
        ft_quat_multiply(upright, local[j].rotation)};
}

const FtBody ft_file_body = {"file", .floor_doubt = 0.02, .cast = cast, .pose = pose_body};
