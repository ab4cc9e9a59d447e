/* Only the hips' lift is stored. */
#include "ft-grounding.h"

#include "ft-curve.h"
#include "ft-flight.h"
#include "ft-shift.h"
#include "ft-step.h"
#include "ft-stretch.h"

#include <glib/gi18n.h>

#define DRIFT_SECONDS 0.2
#define STRAY_SECONDS 0.25
#define STRAY_LEGS 0.05
/* What may remain on an avatar of size 1: half of what the verdict allows. */
#define SLACK_METRES 0.01
#define MAX_PASSES 24
#define NARROWING 0.85

typedef struct {
  FtTrace *trace; /* Kept up to date as the body is lifted. */
  double *lift;
  double *change;
  double *footing;
  guint8 *in_flight;
} Grounding;

gboolean
ft_grounding_is_asked(const FtRecipe *recipe)
{
  return ft_recipe_get_flag(recipe, "ground") && !ft_recipe_get_flag(recipe, "no-floor");
}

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

static void
apply_change(Grounding *self, double seconds)
{
  FtTrace *trace = self->trace;
  double *end = &self->change[trace->n_frames - 1];

  if (trace->is_cycle)
    *end = *self->change = fabs(*end) > fabs(*self->change) ? *end : *self->change;
  ft_curve_smooth(self->change, trace->n_frames, seconds * trace->rate, trace->is_cycle);
  for (int k = 0; k < trace->n_frames; k++) {
    self->lift[k] += self->change[k];
    self->footing[k] += self->change[k];
    trace->clearance[k] += self->change[k];
    trace->mass_height[k] += self->change[k];
  }
}

/* A capture's stray frames are too brief to chase, and must not drag their neighbours along. */
static void
remove_drift(Grounding *self)
{
  const FtTrace *trace = self->trace;
  double stray = STRAY_LEGS * trace->leg_length;

  for (int k = 0; k < trace->n_frames; k++) {
    double typical =
        ft_curve_get_typical(self->footing, trace->n_frames, k, STRAY_SECONDS * trace->rate);
    double departure = self->footing[k] - typical;

    self->change[k] = -typical - departure / (1 + pow(departure / stray, 4));
  }
  apply_change(self, DRIFT_SECONDS);
}

/* Aims `change` at the stretches that are still off the floor; FALSE if there are none. */
static gboolean
aim_at_faults(Grounding *self, double slack)
{
  const FtTrace *trace = self->trace;
  FtHeights heights = {trace->clearance, self->footing, trace->n_frames, 0, trace->rate};
  g_autoptr(GArray) faults = g_array_new(FALSE, FALSE, sizeof(FtStretch));

  ft_flights_find(trace, self->in_flight, self->footing);
  ft_stretches_find(&heights, FT_FLOATS, slack, faults);
  ft_stretches_find(&heights, FT_SINKS, slack, faults);
  for (int k = 0; k < trace->n_frames; k++)
    self->change[k] = 0;
  for (guint i = 0; i < faults->len; i++) {
    const FtStretch *fault = &g_array_index(faults, FtStretch, i);

    for (int k = fault->first; k <= fault->last; k++)
      self->change[k] = copysign(slack / 2, self->footing[k]) - self->footing[k];
  }
  return faults->len > 0;
}

/* Metres to raise the avatar by in each frame. */
static double *
find_lift(FtTrace *trace, double slack)
{
  g_autofree double *change = g_new0(double, trace->n_frames);
  g_autofree double *footing = g_new(double, trace->n_frames);
  g_autofree guint8 *in_flight = g_new(guint8, trace->n_frames);
  Grounding self = {trace, g_new0(double, trace->n_frames), change, footing, in_flight};

  ft_flights_find(trace, in_flight, footing);
  /* A blur flattens the crests of a drift; the second takes what the first left. */
  remove_drift(&self);
  remove_drift(&self);
  for (int pass = 1; pass <= MAX_PASSES && aim_at_faults(&self, slack); pass++)
    apply_change(&self, DRIFT_SECONDS * pow(NARROWING, pass));
  return self.lift;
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
ft_keep_on_ground(const FtStage *stage, const FtGround *ground, const FtContacts *contacts,
                  GCancellable *cancellable, GError **error)
{
  if (stage->n_frames == 0)
    return ft_clip_ref(stage->clip);

  g_autoptr(FtTrace) trace = ft_trace_new(stage, ground, contacts, cancellable);

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;

  g_autofree double *lift = find_lift(trace, SLACK_METRES * stage->avatar.size);

  allow_for_frame_zero(stage, lift);
  return ft_shift_new(stage->clip, stage->first_frame, ft_grounding_get_rise(stage), lift);
}

FtClip *
ft_step_ground(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (!ft_grounding_is_asked(edit->recipe))
    return ft_clip_ref(clip);

  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtGround) ground = ft_ground_find(stage);

  return ft_keep_on_ground(stage, ground, NULL, edit->cancellable, error);
}
