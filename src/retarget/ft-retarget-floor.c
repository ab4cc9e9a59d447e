/* How a target with a skin meets the floor. */
#include "ft-curve.h"
#include "ft-retarget-parts.h"
#include "ft-touch.h"

#define N_FLOOR_SAMPLES 48
#define SAME_LENGTH 0.002

/* So it is with a clip that was saved from this character, even in a format without bone axes. */
static gboolean
have_same_limbs(const Retarget *self)
{
  static const FtBone bones[] = {FT_BONE_THIGH, FT_BONE_SHIN, FT_BONE_FOOT, FT_BONE_UPPER_ARM};
  const Rig *source = &self->source, *target = &self->target;

  for (size_t i = 0; i < G_N_ELEMENTS(bones); i++) {
    gboolean has_bone = ft_roles_have_pair(source->roles, bones[i], bones[i] + 1);

    if (has_bone != ft_roles_have_pair(target->roles, bones[i], bones[i] + 1) ||
        (has_bone && fabs(ft_vec3_length(get_bone(source, bones[i])) /
                              ft_vec3_length(get_bone(target, bones[i])) -
                          1) > SAME_LENGTH))
      return FALSE;
  }
  return TRUE;
}

/* The source's soles are then the target's, and no longer a guess. */
static void
match_feet(Retarget *self)
{
  Rig *source = &self->source, *target = &self->target;

  for (FtSide side = FT_LEFT;
       side <= FT_RIGHT && ft_roles_have_pair(source->roles, FT_BONE_FOOT, FT_BONE_TOES); side++) {
    FtBone bone = ft_bone_on_side(FT_BONE_FOOT, side);
    int ankle = source->roles->joints[bone], toes = source->roles->joints[bone + 1];
    FtQuat *t_pose = source->calibration->t_pose;
    FtVec3 wanted = ft_quat_rotate(target->calibration->t_pose[target->roles->joints[bone]],
                                   target->local[target->roles->joints[bone + 1]].position);

    t_pose[ankle] = ft_quat_aim(t_pose[ankle], source->local[toes].position, wanted);
    t_pose[toes] = ft_quat_multiply(t_pose[ankle], source->info->skeleton->joints[toes].rest);
  }
}

void
ft_retarget_study_feet(Retarget *self, FtClip *whole)
{
  const FtStage *target = self->target.stage;

  self->is_own_rig = target->stands_on_skin && self->floor == 0 && have_same_limbs(self);
  if (self->is_own_rig && self->source.calibration != NULL)
    match_feet(self);
  if (!target->stands_on_skin || target->shape->heels[FT_LEFT] < 0 || self->is_own_rig)
    return;

  g_autoptr(FtStage) source = ft_stage_new_plain(whole);
  g_autofree FtTransform *pose = ft_stage_new_pose(source);
  double clearances[N_FLOOR_SAMPLES];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    self->feet[side] = ft_foot_describe(target, self->target.pose, side);
  for (int i = 0; i < N_FLOOR_SAMPLES; i++) {
    ft_stage_read_pose(source, ft_clip_get_sample_frame(whole, i, N_FLOOR_SAMPLES), pose);
    clearances[i] = ft_stage_get_clearance(source, pose) - self->floor;
  }
  self->tread = ft_curve_get_quantile(clearances, (FtRun){0, N_FLOOR_SAMPLES - 1}, 0.25);
}

/* Of what bears weight in flesh, whose toes and fingers do not. */
static double
find_lowest_bearer(const FtCover *cover, const FtGauge *gauges)
{
  FtZones zones =
      ft_cover_has(cover, FT_ALL_BUT_TOES_AND_HANDS) ? FT_ALL_BUT_TOES_AND_HANDS : FT_WHOLE_SKIN;

  return ft_cover_search(cover, gauges, zones, cover->slack, INFINITY);
}

static FtGauge *
gauge_heights(const Rig *rig)
{
  return ft_cover_gauge_pose(rig->stage->cover, rig->pose, ft_vec3(0, 1, 0));
}

double
ft_retarget_clear_floor(Retarget *self, double source_clearance, double *row)
{
  const Rig *source = &self->source, *target = &self->target;
  const FtCover *cover = target->stage->cover;

  if (self->feet[FT_LEFT].cover == NULL)
    return ft_stage_get_clearance(target->stage, target->pose);

  g_autofree FtGauge *own = source->stage->stands_on_skin ? gauge_heights(source) : NULL;
  g_autofree FtGauge *gauges = gauge_heights(target);
  FtPosedRig to = {target->roles, target->calibration, target->pose};
  double own_height =
      (own != NULL ? find_lowest_bearer(source->stage->cover, own) : source_clearance) -
      fmin(self->floor + self->tread, source_clearance);
  double lowest = find_lowest_bearer(cover, gauges);
  double floor = lowest - self->scale * own_height;
  gboolean bends = ft_touch_toes(target->stage, self->feet, target->pose, gauges, floor, row);

  bends |= to.calibration != NULL && ft_touch_palms(target->stage, &to, gauges, floor, row);
  if (bends) {
    ft_retarget_turn_joints(self, row, FALSE);
    g_free(gauges);
    gauges = gauge_heights(target);
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    lowest = ft_cover_search(cover, gauges, (FtZones){ft_zone_of_hand(side), ft_zone_of_toes(side)},
                             cover->slack, lowest);
  return lowest;
}
