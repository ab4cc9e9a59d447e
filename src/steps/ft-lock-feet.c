/* Holds planted feet still. Only the legs' new angles are stored. */
#include "ft-clean-up.h"
#include "ft-foot-plan.h"
#include "ft-hold-feet.h"
#include "ft-ik.h"

#include <glib/gi18n.h>

#define MAX_HEEL_LIFT (25 * FT_RADIANS_PER_DEGREE)
#define N_ANGLES 18 /* Two legs of three joints. */

/* The legs' new angles, laid over the clip beneath. */
typedef struct {
  int first_frame;
  int n_columns;
  int columns[N_ANGLES];
  double values[];
} Patch;

gboolean
ft_lock_feet_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (!ft_roles_have_legs(info->roles)) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("no legs were found, so there are no feet to lock"));
    return FALSE;
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtJoint *hip = &info->skeleton->joints[ft_roles_get(info->roles, FT_BONE_THIGH, side)];
    const FtJoint *knee = &info->skeleton->joints[ft_roles_get(info->roles, FT_BONE_SHIN, side)];

    if (hip->order.n_axes == 0 || knee->order.n_axes == 0) {
      g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                  _("“%s” has no rotation channels to bend the leg by"),
                  hip->order.n_axes == 0 ? hip->label : knee->label);
      return FALSE;
    }
  }
  return TRUE;
}

/* A leg that trails too far rises on its toe, as a real one does. */
static FtTransform
lift_heel(FtTransform ankle, FtVec3 toe, FtVec3 hip, double reach)
{
  FtVec3 foot = ft_vec3_sub(ankle.position, toe);
  FtVec3 axis = ft_vec3_normalize(ft_vec3_cross(foot, ft_vec3(0, 1, 0)));
  FtVec3 leg = ft_vec3_sub(hip, ankle.position);
  /* The length that the leg is spared by each radian, damped where that is next to none. */
  double gain = fmax(ft_vec3_dot(ft_vec3_cross(axis, foot), ft_vec3_normalize(leg)), 0);
  double damping = 0.02 * ft_vec3_dot(foot, foot);
  double excess = ft_vec3_length(leg) - reach;

  if (excess <= 0 || gain == 0)
    return ankle;

  double angle = excess * gain / (gain * gain + damping);
  FtQuat roll = ft_quat_from_axis_angle(axis, MAX_HEEL_LIFT * tanh(angle / MAX_HEEL_LIFT));

  return (FtTransform){ft_vec3_add(toe, ft_quat_rotate(roll, foot)),
                       ft_quat_multiply(roll, ankle.rotation)};
}

static FtLimb
get_clip_leg(const FtStage *stage, FtSide side)
{
  return ft_roles_get_leg(ft_clip_get_info(stage->clip)->roles, side);
}

static void
move_foot(const FtStage *stage, const FtTransform *pose, FtSide side, FtVec3 move, double *row)
{
  FtLimb leg = ft_roles_get_leg(stage->rig->roles, side);
  const FtSole *sole = &stage->rig->soles[side];
  FtLimb clip_leg = get_clip_leg(stage, side);
  FtIkLimb posed = {
      pose[leg.upper], pose[leg.middle], pose[leg.end],
      ft_quat_rotate(pose[leg.end].rotation, ft_vec3_cross(sole->forward, sole->down))};
  FtVec3 hip = posed.upper.position;
  FtVec3 toe = ft_vec3_add(ft_stage_get_toe_pivot(stage, pose, side), move);
  FtTransform goal = {ft_vec3_add(posed.end.position, move), posed.end.rotation};
  double reach = ft_ik_soften(&posed, ft_vec3_distance(hip, goal.position));

  goal = lift_heel(goal, toe, hip, reach);

  FtVec3 span = ft_vec3_sub(goal.position, hip);

  if (ft_vec3_length(span) > reach)
    goal.position = ft_vec3_add_scaled(hip, ft_vec3_normalize(span), reach);
  ft_ik_reach(ft_clip_get_info(stage->clip)->skeleton, clip_leg, &posed, goal, row);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Patch *self = data;

  ft_clip_read_row(base, frame, row);
  for (int i = 0; i < self->n_columns && frame >= self->first_frame; i++)
    row[self->columns[i]] = self->values[(gsize)(frame - self->first_frame) * self->n_columns + i];
}

static Patch *
new_patch(const FtStage *stage, gsize size)
{
  const FtJoint *joints = ft_clip_get_info(stage->clip)->skeleton->joints;
  Patch *self = g_malloc0(size);

  self->first_frame = stage->first_frame;
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = get_clip_leg(stage, side);
    const FtJoint *turned[] = {&joints[leg.upper], &joints[leg.middle], &joints[leg.end]};

    for (size_t j = 0; j < G_N_ELEMENTS(turned); j++) {
      for (int i = 0; i < turned[j]->order.n_axes; i++)
        self->columns[self->n_columns++] = turned[j]->rotation_columns[i];
    }
  }
  return self;
}

/* A contact may straddle a cycle's seam, so a cycle is studied between two copies of itself. */
static FtAnalysis *
analyse(FtStage *stage, FtGround *ground, FtContacts *contacts, GCancellable *cancellable)
{
  if (!ft_clip_get_info(stage->clip)->is_cycle)
    return ft_analysis_new_given(stage, ground, contacts, cancellable);

  int period = ft_clip_get_n_motion_frames(stage->clip) - 1;
  g_autoptr(FtClip) thrice = ft_loop_repeat(stage->clip, 3);
  g_autoptr(FtStage) studied = ft_stage_new(thrice, &stage->avatar);
  g_autoptr(FtContacts) repeated =
      contacts != NULL ? ft_contacts_repeat(contacts, period, 3) : NULL;

  return ft_analysis_new_given(studied, ground, repeated, cancellable);
}

static FtVec3 *
plan_foot(const FtStage *stage, const FtAnalysis *analysis, FtSide side, const FtVec3 *slips)
{
  FtVec3 *moves = ft_foot_plan_new(analysis, side, slips);
  int period = (analysis->n_frames - stage->n_frames) / 2;
  int last = stage->n_frames - 1;

  if (period == 0)
    return moves;

  /* A foot that is never lifted may have crept on by the end. */
  FtVec3 creep = ft_vec3_sub(moves[period + last], moves[last]);

  for (int k = 0; k <= last; k++)
    moves[k] = ft_vec3_add_scaled(moves[period + k], creep, (double)(last - k) / period - 0.5);
  return moves;
}

static void
fill_patch(Patch *self, const FtStage *stage, const FtAnalysis *analysis, FtVec3 *const slips[2],
           GCancellable *cancellable)
{
  const FtSkeleton *skeleton = ft_clip_get_info(stage->clip)->skeleton;
  g_autofree FtVec3 *left = plan_foot(stage, analysis, FT_LEFT, slips[FT_LEFT]);
  g_autofree FtVec3 *right = plan_foot(stage, analysis, FT_RIGHT, slips[FT_RIGHT]);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  g_autofree double *original = ft_clip_new_row(stage->clip);
  g_autofree double *row = ft_clip_new_row(stage->clip);
  double negligible = 1e-7 * ft_stage_get_leg_length(stage);

  for (int k = 0; k < stage->n_frames && !g_cancellable_is_cancelled(cancellable); k++) {
    FtVec3 moves[] = {left[k], right[k]};

    ft_stage_read_pose(stage, stage->first_frame + k, pose);
    ft_clip_read_row(stage->clip, stage->first_frame + k, original);
    memcpy(row, original, skeleton->n_columns * sizeof *row);
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      if (ft_vec3_length(moves[side]) > negligible)
        move_foot(stage, pose, side, moves[side], row);
    }
    ft_row_round_changes(skeleton, row, original);
    for (int i = 0; i < self->n_columns; i++)
      self->values[(gsize)k * self->n_columns + i] = row[self->columns[i]];
  }
}

static FtClip *
undo_slips(FtClip *clip, const FtAnalysis *analysis, FtVec3 *const slips[2],
           GCancellable *cancellable, GError **error)
{
  g_autoptr(FtStage) stage = ft_stage_new(clip, &analysis->stage->avatar);
  gsize size = sizeof(Patch) + sizeof(double) * N_ANGLES * stage->n_frames;
  g_autofree Patch *patch = new_patch(stage, size);

  fill_patch(patch, stage, analysis, slips, cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  return ft_clip_new_view(clip, ft_clip_get_info(clip), read_row, patch, size);
}

FtClip *
ft_hold_feet(FtStage *stage, FtGround *ground, FtContacts *contacts, GCancellable *cancellable,
             GError **error)
{
  g_autoptr(FtAnalysis) analysis = analyse(stage, ground, contacts, cancellable);

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  return undo_slips(stage->clip, analysis, analysis->slips, cancellable, error);
}

FtClip *
ft_step_lock_feet(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);

  return ft_hold_feet(stage, NULL, NULL, edit->cancellable, error);
}

/* On the stage, for a frame of `clip` or of the copies that follow it. */
static FtVec3
get_shift(const FtStage *stage, const FtClip *clip, const FtVec3 *shifts, int frame)
{
  int period = ft_clip_get_n_motion_frames(clip) - 1;
  int k = frame - ft_clip_get_first_motion_frame(clip);
  int cycle = k / period;

  return ft_stage_shift_from_clip(stage,
                                  ft_vec3_add_scaled(shifts[k % period], shifts[period], cycle));
}

/* As much of the shifts as makes a contact slide more. Where they take its own drift back, none. */
static void
find_added_slips(const FtAnalysis *analysis, const FtFootprint *print, const FtClip *clip,
                 const FtVec3 *shifts, FtVec3 *slips)
{
  const FtStage *stage = analysis->stage;
  FtVec3 added = ft_vec3_sub(get_shift(stage, clip, shifts, print->last),
                             get_shift(stage, clip, shifts, print->first));
  double cancelled = -ft_vec3_dot(ft_vec3_sub(print->end, print->start), added) /
                     fmax(ft_vec3_dot(added, added), DBL_MIN);

  for (int frame = print->first; frame <= print->last; frame++)
    slips[frame - analysis->first_frame] =
        ft_vec3_scale(get_shift(stage, clip, shifts, frame), 1 - CLAMP(cancelled, 0, 1));
}

FtClip *
ft_hold_feet_against(FtClip *clip, FtClip *shifted, const FtVec3 *shifts, const FtEdit *edit,
                     GError **error)
{
  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtAnalysis) analysis = analyse(stage, NULL, NULL, edit->cancellable);

  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;

  g_autofree FtVec3 *left = g_new0(FtVec3, analysis->n_frames);
  g_autofree FtVec3 *right = g_new0(FtVec3, analysis->n_frames);
  FtVec3 *slips[] = {left, right};

  for (int i = 0; i < analysis->n_footprints; i++)
    find_added_slips(analysis, &analysis->footprints[i], clip, shifts,
                     slips[analysis->footprints[i].side]);
  return undo_slips(shifted, analysis, slips, edit->cancellable, error);
}
