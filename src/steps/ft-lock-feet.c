/* Holds planted feet still, and on top of what they stand on. */
#include "ft-clean-up.h"
#include "ft-grounding.h"
#include "ft-hold-feet.h"
#include "ft-leg-patch.h"
#include "ft-parallel.h"
#include "ft-sl-left-out.h"
#include "ft-smpl.h"

#include <glib/gi18n.h>

typedef struct {
  FtAnalysis *analysis;
  FtLegs *legs;
  FtGrip *grips[2];
} Study;

static void
clear_study(Study *self)
{
  g_clear_pointer(&self->analysis, ft_analysis_unref);
  g_clear_pointer(&self->legs, ft_legs_free);
  g_free(self->grips[FT_LEFT]);
  g_free(self->grips[FT_RIGHT]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Study, clear_study)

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

/* A contact may straddle a cycle's seam, so a cycle is studied between two copies of itself. */
static FtStage *
surround(FtStage *stage, gboolean is_cycle)
{
  if (!is_cycle)
    return ft_stage_ref(stage);

  g_autoptr(FtClip) thrice = ft_loop_repeat(stage->clip, 3);

  return ft_stage_new(thrice, &stage->avatar);
}

/* A saved cycle of steps does not say that it is one, yet its ends must still meet. */
static gboolean
steps_in_a_cycle(const FtAnalysis *analysis)
{
  for (int i = 0; i < analysis->n_footprints; i++) {
    if (analysis->footprints[i].last - analysis->footprints[i].first + 1 == analysis->n_frames)
      return FALSE;
  }
  return analysis->is_cycle &&
         analysis->first_frame == ft_clip_get_first_motion_frame(analysis->stage->clip);
}

static FtAnalysis *
analyse(FtStage *stage, FtGround *ground, GCancellable *cancellable)
{
  if (!ft_clip_get_info(stage->clip)->is_cycle) {
    g_autoptr(FtAnalysis) once = ft_analysis_new_given(stage, ground, cancellable);

    if (once == NULL || !steps_in_a_cycle(once))
      return g_steal_pointer(&once);
  }

  g_autoptr(FtStage) studied = surround(stage, TRUE);

  return ft_analysis_new_given(studied, ground, cancellable);
}

static void
find_grips(int side, int end, gpointer data)
{
  Study *self = data;

  self->grips[side] = ft_grips_find(self->analysis, self->legs, side);
}

/* FALSE only when cancelled. */
static gboolean
study_feet(Study *self, FtStage *stage, FtGround *ground, GCancellable *cancellable)
{
  self->analysis = analyse(stage, ground, cancellable);
  self->legs = self->analysis != NULL ? ft_legs_new(self->analysis->stage, cancellable) : NULL;
  return self->legs != NULL && ft_parallel_for(2, 1, find_grips, self, cancellable);
}

/* Where the joints themselves show the floor, a body that is all but on it belongs on it. */
static gboolean
is_meant_for_ground(const FtAnalysis *analysis)
{
  return analysis->n_frames > 0 && ft_stage_stands_on_joints(analysis->stage) &&
         fabs(ft_curve_get_quantile(analysis->footing, (FtRun){0, analysis->n_frames - 1}, 0.5)) <
             2 * ft_stage_get_tolerance(analysis->stage);
}

static FtClip *
hold(FtStage *stage, const Study *study, FtFootAims aims, GCancellable *cancellable)
{
  /* Hips that never move are a fault of their own, which a dip would hide. */
  aims.moves_hips = ft_leg_patch_can_move_hips(stage) && !study->analysis->is_pinned;
  if (aims.stand_on == FT_STAND_ON_FOOTING && is_meant_for_ground(study->analysis))
    aims.stand_on = FT_STAND_ON_GROUND;

  g_autoptr(FtFootPlan) plan = ft_foot_plan_new(study->analysis, study->legs, study->grips, aims);

  return ft_leg_patch_new(stage, study->legs, plan, cancellable);
}

static FtClip *
lock(FtStage *stage, FtGround *ground, FtFootAims aims, GCancellable *cancellable, GError **error)
{
  g_auto(Study) study = {0};
  g_autoptr(FtClip) locked = study_feet(&study, stage, ground, cancellable)
                                 ? hold(stage, &study, aims, cancellable)
                                 : NULL;

  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&locked);
}

FtClip *
ft_hold_feet(FtStage *stage, FtGround *ground, GCancellable *cancellable, GError **error)
{
  return lock(stage, ground, (FtFootAims){FT_STAND_ON_FOOTING}, cancellable, error);
}

gboolean
ft_lock_feet_lifts_steps(const FtRecipe *recipe, const FtClip *source)
{
  const char *answer = ft_recipe_get_string(recipe, "lift-steps");

  return answer != NULL ? g_str_equal(answer, "yes")
                        : ft_smpl_names_match(ft_clip_get_info(source)->skeleton);
}

FtClip *
ft_step_lock_feet(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_sl_leaves_legs(clip)) {
    ft_warn(edit->warnings, "joint-left-out",
            _("its legs are left to other animations, so its feet cannot be locked unless they are "
              "held"));
    return ft_clip_ref(clip);
  }

  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  FtStandOn stand_on = ft_recipe_asks_for_ground(edit->recipe)        ? FT_STAND_ON_GROUND
                       : ft_recipe_get_flag(edit->recipe, "no-floor") ? FT_STAND_ON_NOTHING
                                                                      : FT_STAND_ON_FOOTING;
  FtFootAims aims = {stand_on, .lifts_steps = ft_lock_feet_lifts_steps(edit->recipe, edit->source)};
  g_autoptr(FtClip) locked = lock(stage, NULL, aims, edit->cancellable, error);

  if (locked == NULL || stand_on != FT_STAND_ON_GROUND || !stage->stands_on_skin)
    return g_steal_pointer(&locked);

  g_autoptr(FtAnalysis) analysis = ft_edit_measure_heights(locked, edit, error);

  return analysis != NULL ? ft_settle(analysis) : NULL;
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
grip_against(const FtAnalysis *analysis, const FtFootprint *print, const FtClip *clip,
             const FtVec3 *shifts, FtGrip *grips)
{
  const FtStage *stage = analysis->stage;
  FtVec3 added = ft_vec3_sub(get_shift(stage, clip, shifts, print->last),
                             get_shift(stage, clip, shifts, print->first));
  double cancelled = -ft_vec3_dot(ft_vec3_sub(print->end, print->start), added) /
                     fmax(ft_vec3_dot(added, added), DBL_MIN);

  for (int frame = print->first + 1; frame <= print->last; frame++) {
    FtVec3 step = ft_vec3_sub(get_shift(stage, clip, shifts, frame),
                              get_shift(stage, clip, shifts, frame - 1));

    grips[frame - analysis->first_frame] =
        (FtGrip){ft_vec3_scale(step, 1 - CLAMP(cancelled, 0, 1)), 1};
  }
}

static FtClip *
hold_against(Study *study, const FtClip *clip, FtStage *shifted, const FtVec3 *shifts,
             GCancellable *cancellable)
{
  const FtAnalysis *analysis = study->analysis;
  g_autoptr(FtStage) studied = surround(shifted, analysis->n_frames > shifted->n_frames);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    study->grips[side] = g_new0(FtGrip, analysis->n_frames);
  for (int i = 0; i < analysis->n_footprints; i++)
    grip_against(analysis, &analysis->footprints[i], clip, shifts,
                 study->grips[analysis->footprints[i].side]);
  study->legs = ft_legs_new(studied, cancellable);
  return study->legs != NULL ? hold(shifted, study, (FtFootAims){FT_STAND_ON_NOTHING}, cancellable)
                             : NULL;
}

FtClip *
ft_hold_feet_against(FtClip *clip, FtClip *shifted, const FtVec3 *shifts, const FtEdit *edit,
                     GError **error)
{
  g_autoptr(FtStage) before = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtStage) after = ft_stage_new(shifted, &edit->avatar);

  g_auto(Study) study = {analyse(before, NULL, edit->cancellable)};
  g_autoptr(FtClip) held =
      study.analysis != NULL ? hold_against(&study, clip, after, shifts, edit->cancellable) : NULL;

  return g_cancellable_set_error_if_cancelled(edit->cancellable, error) ? NULL
                                                                        : g_steal_pointer(&held);
}
