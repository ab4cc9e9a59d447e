#include "ft-sl-world.h"

#include "ft-sl-joints.h"
#include "ft-sl-left-out.h"

#define STRIDE_SECONDS 1.1
#define BREATH_SECONDS 4

const char *const ft_sl_base_names[] = {"nothing", "stand", "walk", "sit", NULL};

int
ft_sl_find_base(const char *name)
{
  for (int base = 0; ft_sl_base_names[base] != NULL; base++) {
    if (g_ascii_strcasecmp(ft_sl_base_names[base], name) == 0)
      return base;
  }
  return -1;
}

/* Of the pelvis and legs. All else is at 0. */
static const int leg_priorities[] = {[FT_SL_OVER_WALK] = 3, [FT_SL_OVER_SIT] = 4};

/* In degrees, forwards. */
typedef struct {
  double thigh, knee, ankle, arm, elbow;
} Limbs;

static Limbs
plan_limbs(FtSlBase base, double seconds, FtSide side)
{
  double phase = 2 * G_PI * seconds / STRIDE_SECONDS + side * G_PI;
  double thigh = 7 + 21 * sin(phase), knee = -6 - 52 * pow(fmax(cos(phase + 0.45), 0), 2);

  if (base == FT_SL_OVER_WALK)
    return (Limbs){thigh, knee, -0.6 * (thigh + knee), -17 * sin(phase), 22 - 9 * sin(phase)};
  if (base == FT_SL_OVER_SIT)
    return (Limbs){88, -86, -2, 14, 48};
  return (Limbs){.arm = sin(2 * G_PI * seconds / BREATH_SECONDS), .elbow = 14};
}

static FtQuat
turn_about(FtAxis axis, double degrees)
{
  return ft_quat_from_axis_angle(ft_vec3_along(axis, 1), degrees * FT_RADIANS_PER_DEGREE);
}

static void
read_local(FtSlBase base, double seconds, const FtStage *stage, FtTransform *local)
{
  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    local[bone] = (FtTransform){
        ft_vec3_scale(stage->rig->skeleton->joints[bone].offset, stage->scale), FT_QUAT_IDENTITY};
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb arm = ft_roles_get_arm(stage->rig->roles, side);
    FtLimb leg = ft_roles_get_leg(stage->rig->roles, side);
    Limbs limbs = plan_limbs(base, seconds, side);
    double inwards = side == FT_LEFT ? -1 : 1;

    local[leg.upper].rotation = turn_about(FT_X, -limbs.thigh);
    local[leg.middle].rotation = turn_about(FT_X, -limbs.knee);
    local[leg.end].rotation = turn_about(FT_X, -limbs.ankle);
    local[arm.upper].rotation =
        ft_quat_multiply(turn_about(FT_X, -limbs.arm), turn_about(FT_Z, 76 * inwards));
    local[arm.middle].rotation = turn_about(FT_Y, limbs.elbow * inwards);
  }
}

void
ft_sl_base_read_pose(FtSlBase base, double seconds, const FtStage *stage, FtTransform *pose)
{
  read_local(base, seconds, stage, pose);
  ft_pose_to_world(stage->rig->skeleton, pose);

  double rise = stage->avatar.hover - ft_stage_get_clearance(stage, pose);

  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    pose[bone].position.y += rise;
}

static void
to_local(FtTransform *pose)
{
  for (int bone = FT_SL_N_BONES - 1; bone > 0; bone--)
    pose[bone] = ft_transform_relate(&pose[ft_sl_bones[bone].parent], pose[bone]);
}

void
ft_sl_mix_pose(const FtSlMix *self, const FtStage *stage, FtTransform *pose)
{
  const FtSlAnimation *table = ft_sl_table_of(stage->clip);
  FtTransform mixed[FT_SL_N_BONES];

  if (self->base == FT_SL_OVER_NOTHING || table == NULL)
    return;
  ft_sl_base_read_pose(self->base, self->seconds, stage, mixed);
  to_local(mixed);
  to_local(pose);
  for (guint i = 0; i < table->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(table, i);
    int bone = track->joint;

    if (bone == FT_NO_JOINT || bone >= FT_SL_N_BONES)
      continue;

    gboolean is_leg = bone == FT_SL_PELVIS ||
                      (ft_sl_group_has(FT_SL_LOWER_BODY, bone) && ft_sl_bones[bone].alias != NULL);

    if (is_leg && ft_sl_track_get_priority(track, table) < leg_priorities[self->base])
      continue;
    if (ft_sl_track_has(track, FT_SL_ROTATIONS))
      mixed[bone].rotation = ft_quat_slerp(mixed[bone].rotation, pose[bone].rotation, self->weight);
    if (ft_sl_track_has(track, FT_SL_POSITIONS))
      mixed[bone].position = ft_vec3_lerp(mixed[bone].position, pose[bone].position, self->weight);
  }
  ft_pose_to_world(stage->rig->skeleton, mixed);
  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    pose[bone] = mixed[bone];
}

static double
ease(double seconds, double length)
{
  double t = seconds >= length ? 1 : fmax(seconds, 0) / length;

  return t * t * (3 - 2 * t);
}

double
ft_sl_animation_get_ease(const FtSlAnimation *self, double seconds)
{
  /* It eases out from whatever weight it had reached by then. */
  double turn = self->loops ? INFINITY : fmax(self->duration - self->ease_out, 0);

  return ease(fmin(seconds, turn), self->ease_in) *
         (seconds > turn ? 1 - ease(seconds - turn, self->ease_out) : 1);
}
