#include "ft-grounding.h"

#include "ft-lift.h"
#include "ft-seating.h"
#include "ft-shift.h"
#include "ft-step.h"
#include "ft-tilt.h"

#include <glib/gi18n.h>

#define DOUBTFUL_LEGS 0.15
#define MAX_PASSES 3

/* Second Life tilts the motion as far as frame 0 leans; while that is little, the height channel
 * alone can do it. */
FtVec3
ft_grounding_get_rise(const FtStage *stage)
{
  FtVec3 exact = ft_stage_shift_to_clip(stage, ft_vec3(0, 1, 0));
  FtVec3 up = ft_up_get_vector(ft_clip_get_info(stage->clip)->up);
  double upright = ft_vec3_dot(ft_vec3_normalize(exact), up);

  return upright > 0.9 ? ft_vec3_scale(up, ft_vec3_length(exact) / upright) : exact;
}

gboolean
ft_grounding_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (ft_recipe_get_flag(edit->recipe, "no-floor"))
    return TRUE;
  if (edit->avatar.body->counts_from_frame_0 && ft_clip_get_info(clip)->n_frames == 1) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("Second Life counts height from frame 0, and this clip has no other "
                          "frame; add a reference frame"));
    return FALSE;
  }

  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);

  return ft_shift_can_apply(clip, ft_grounding_get_rise(stage), error);
}

/* When frame 0 plays, lifting it moves p₀, which the stage scales by the avatar's size. */
static void
allow_for_frame_zero(const FtStage *stage, double *lift)
{
  double extra = lift[0] * (1 / ft_stage_get_growth(stage) - 1);

  for (int k = 0; k < stage->n_frames && stage->first_frame == 0; k++)
    lift[k] += extra;
}

FtClip *
ft_raise_body(const FtStage *stage, double *lift)
{
  allow_for_frame_zero(stage, lift);
  return ft_shift_new(stage->clip, stage->first_frame, ft_grounding_get_rise(stage), lift);
}

FtClip *
ft_keep_on_ground(const FtAnalysis *analysis)
{
  if (analysis->n_frames == 0)
    return ft_clip_ref(analysis->stage->clip);

  g_autofree double *lift = ft_lift_find(analysis);

  return ft_raise_body(analysis->stage, lift);
}

FtClip *
ft_settle(const FtAnalysis *analysis)
{
  if (analysis->n_frames == 0 || analysis->ground->n_treads > 0)
    return ft_clip_ref(analysis->stage->clip);

  g_autofree double *lift = ft_lift_find_settling(analysis);

  return ft_raise_body(analysis->stage, lift);
}

void
ft_keep_shifts_grounded(FtClip *clip, const FtEdit *edit, FtVec3 *shifts, int n)
{
  if (!ft_recipe_asks_for_ground(edit->recipe))
    return;

  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  FtVec3 rise = ft_grounding_get_rise(stage);

  for (int k = 0; k < n; k++)
    shifts[k] = ft_vec3_add_scaled(shifts[k], rise, -ft_stage_shift_from_clip(stage, shifts[k]).y);
}

FtAnalysis *
ft_edit_measure_heights(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new_heights(stage, edit->cancellable);

  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;
  return g_steal_pointer(&analysis);
}

/* Where a body lands far from the height that it took off at, the drift may have made the flight or
 * hidden part of it. That shows once the drift is gone. */
static gboolean
has_doubtful_flights(const FtAnalysis *analysis)
{
  double most = DOUBTFUL_LEGS * ft_stage_get_leg_length(analysis->stage);

  for (FtRun run = FT_RUN_START; ft_run_next(&run, analysis->in_flight, analysis->n_frames);) {
    if (fabs(analysis->footing[run.last] - analysis->footing[run.first]) > most)
      return TRUE;
  }
  return FALSE;
}

static FtClip *
ground(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtAnalysis) analysis = ft_edit_measure_heights(clip, edit, error);

  if (analysis != NULL && ft_analysis_sits_on_air(analysis))
    ft_warn(edit->warnings, "seat-missing",
            _("it seems to sit on furniture, and was pulled down until its feet touch; give it a "
              "seat, or no floor"));
  /* Lifting alone would hide a tilted floor, and leave the figure leaning. */
  if (analysis != NULL && analysis->tilt != NULL &&
      ft_ground_get_degrees(analysis->tilt) >= FT_PLAIN_TILT_DEGREES &&
      ft_level_can_apply(clip, edit, NULL)) {
    g_autoptr(FtClip) levelled = ft_level(analysis, edit->notes);

    ft_analysis_unref(analysis);
    analysis = ft_edit_measure_heights(levelled, edit, error);
  }
  for (int pass = 1; pass < MAX_PASSES && analysis != NULL && has_doubtful_flights(analysis);
       pass++) {
    g_autoptr(FtClip) nearer = ft_keep_on_ground(analysis);

    ft_analysis_unref(analysis);
    analysis = ft_edit_measure_heights(nearer, edit, error);
  }
  if (analysis == NULL)
    return NULL;

  g_autoptr(FtClip) grounded = ft_keep_on_ground(analysis);

  if (!ft_analysis_buries_feet(analysis) || !ft_lock_feet_can_apply(clip, edit, NULL))
    return g_steal_pointer(&grounded);

  g_autoptr(FtClip) bent = ft_unbury_feet(grounded, analysis, edit->cancellable);

  return g_cancellable_set_error_if_cancelled(edit->cancellable, error) ? NULL
                                                                        : g_steal_pointer(&bent);
}

FtClip *
ft_step_ground(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (!ft_recipe_asks_for_ground(edit->recipe))
    return ft_clip_ref(clip);

  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtClip) grounded = ground(clip, edit, error);

  /* A skin shows what is too brief or slight for flesh, such as a toe that digs in on landing. */
  for (int pass = 0; pass < MAX_PASSES && grounded != NULL && stage->stands_on_skin; pass++) {
    g_autoptr(FtAnalysis) analysis = ft_edit_measure_heights(grounded, edit, error);

    if (analysis == NULL)
      return NULL;
    if (!ft_analysis_is_off_ground(analysis))
      break;
    ft_clip_unref(grounded);
    grounded = ft_settle(analysis);
  }
  return g_steal_pointer(&grounded);
}
