#include "ft-reference.h"

#include "ft-calibration.h"
#include "ft-shift.h"
#include "ft-standing.h"

#include <string.h>

#define MAX_SAMPLES 60

static double *
new_standing_row(FtClip *model, const FtBody *body)
{
  const FtClipInfo *info = ft_clip_get_info(model);
  g_autoptr(FtCalibration) calibration =
      !body->has_own_bones && info->roles->is_human ? ft_calibration_new(model, info->roles) : NULL;
  g_autofree FtTransform *local = g_new(FtTransform, info->skeleton->n_joints);

  if (calibration != NULL)
    return ft_clip_new_row_for_pose(model, calibration->rest);
  ft_standing_pose_find(model, local);
  for (int j = 0; j < info->skeleton->n_joints && body->has_own_bones; j++)
    local[j].rotation = info->skeleton->joints[j].rest;
  return ft_clip_new_row_for_pose(model, local);
}

/* Height 0, unless the motion is far below that, as it is where hips are counted from the origin.
 */
static double
find_floor(const FtStage *stage)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  int n_samples = MIN(stage->n_frames, MAX_SAMPLES);
  double highest = -INFINITY;
  double lowest = INFINITY;

  for (int i = 0; i < n_samples; i++) {
    ft_stage_read_pose(stage, ft_clip_get_sample_frame(stage->clip, i, n_samples), pose);

    double clearance = ft_stage_get_clearance(stage, pose);

    highest = fmax(highest, clearance);
    lowest = fmin(lowest, clearance);
  }
  return highest < -0.25 * ft_stage_get_leg_length(stage) ? lowest : 0;
}

/* A body with its own bones stands on its joints, not on the soles of the clip's skeleton. */
static double
find_lowest(const FtStage *stage, const FtTransform *pose, const FtBody *body)
{
  const FtSkeleton *skeleton = stage->rig->skeleton;
  double lowest = INFINITY;

  if (!body->has_own_bones)
    return ft_stage_get_clearance(stage, pose);
  for (int j = 0; j < skeleton->n_joints; j++)
    lowest = fmin(lowest, pose[j].position.y);
  for (int t = 0; t < skeleton->n_tips; t++) {
    const FtTip *tip = &skeleton->tips[t];

    lowest = fmin(
        lowest, ft_transform_point(&pose[tip->joint], ft_vec3_scale(tip->offset, stage->scale)).y);
  }
  return lowest;
}

static void
read_row(const FtClip *base, gconstpointer reference, int frame, double *row)
{
  if (frame > 0)
    ft_clip_read_row(base, frame - 1, row);
  else
    memcpy(row, reference, ft_clip_get_info(base)->skeleton->n_columns * sizeof *row);
}

static FtClip *
prepend_row(FtClip *clip, const double *row)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  info.n_frames++;
  info.has_reference = TRUE;
  return ft_clip_new_view(clip, &info, read_row, row,
                          MAX(info.skeleton->n_columns, 1) * sizeof *row);
}

FtClip *
ft_add_reference(FtClip *clip, FtClip *model, const FtBody *body)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *row = new_standing_row(model, body);
  g_autofree double *zeros = ft_clip_new_row(clip);
  g_autoptr(FtClip) unplaced = prepend_row(clip, row);
  g_autoptr(FtStage) motion = ft_stage_new_plain(clip);
  g_autoptr(FtStage) stage = ft_stage_new_plain(unplaced);
  g_autofree FtTransform *standing = ft_stage_new_pose(stage);
  g_autofree FtTransform *start = ft_stage_new_pose(stage);
  int hips = info->roles->hips;

  ft_stage_read_pose(stage, 0, standing);
  ft_stage_read_pose(stage, 1, start);

  FtVec3 shift = ft_vec3_sub(start[hips].position, standing[hips].position);
  double rise = find_floor(motion) - find_lowest(stage, standing, body);

  /* Without legs, the hips of another body can only be taken to start at standing height. */
  if (isfinite(rise) && (!body->has_own_bones || ft_roles_have_legs(info->roles)))
    shift.y = rise;
  ft_row_shift_body(info, row, ft_stage_shift_to_clip(stage, shift));
  ft_row_round_changes(info->skeleton, row, zeros);
  return prepend_row(clip, row);
}
