/* Turns the whole motion, so that a floor which was recorded askew is level. */
#include "ft-figure.h"
#include "ft-grounding.h"
#include "ft-placement.h"

gboolean
ft_level_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_turn_can_apply(clip, edit, error) && ft_travel_can_apply(clip, edit, error);
}

/* The same turn, in the file's world. */
static FtQuat
turn_to_clip(const FtStage *stage, FtQuat turn)
{
  FtVec3 vector = ft_quat_to_vector(turn);

  return ft_quat_from_axis_angle(ft_vec3_normalize(ft_stage_shift_to_clip(stage, vector)),
                                 ft_vec3_length(vector));
}

FtClip *
ft_level(const FtAnalysis *analysis, FtNotes *notes)
{
  const FtStage *stage = analysis->stage;
  const FtClipInfo *info = ft_clip_get_info(stage->clip);
  const FtGround *tilt = analysis->tilt;
  FtVec3 normal = ft_vec3_normalize(ft_vec3(-tilt->slope.x, 1, -tilt->slope.z));
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);

  ft_stage_read_pose(stage, stage->first_frame, pose);
  ft_clip_read_world(stage->clip, stage->first_frame, world);

  /* The figure stays on the spot where it starts, and stands up straight from there. */
  FtVec3 hips = pose[stage->rig->roles->hips].position;
  double height = (hips.y - ft_ground_get_height(tilt, hips)) * normal.y;
  FtVec3 move = ft_vec3(-height * normal.x, height - hips.y, -height * normal.z);
  FtVec3 from = world[info->roles->hips].position;
  FtVec3 to = ft_vec3_add_scaled(from, ft_stage_shift_to_clip(stage, move),
                                 stage->first_frame == 0 ? 1 / ft_stage_get_growth(stage) : 1);
  FtQuat turn = turn_to_clip(stage, ft_quat_between(normal, ft_vec3(0, 1, 0)));
  FtVec3 shift = ft_vec3_sub(to, ft_quat_rotate(turn, from));

  notes->turned[ft_figure_find(info).turner] = TRUE;
  return ft_placement_new_from(stage->clip, stage->first_frame, turn, &shift, 1);
}

FtClip *
ft_step_level(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtAnalysis) analysis = ft_edit_measure_heights(clip, edit, error);

  if (analysis == NULL)
    return NULL;
  return analysis->tilt != NULL ? ft_level(analysis, edit->notes) : ft_clip_ref(clip);
}
