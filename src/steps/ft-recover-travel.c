/* Moves the hips as the legs say that they moved: by whatever keeps the planted feet still. */
#include "ft-flight.h"
#include "ft-grounding.h"
#include "ft-placement.h"

#define LONGEST_FLIGHT_SECONDS 0.5
#define SMOOTHING_SECONDS 0.03

gboolean
ft_recover_travel_can_apply(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_lock_feet_can_apply(clip, edit, error) && ft_travel_can_apply(clip, edit, error);
}

static gboolean
is_planted(const FtAnalysis *analysis, FtSide side, int k)
{
  return ft_contacts_is_planted(analysis->contacts, side, analysis->first_frame + k);
}

/* How far the planted feet went since the frame before. In the air, the belt carries on. */
static FtVec3
measure_step(const FtAnalysis *analysis, int k)
{
  FtVec3 slip = ft_vec3(0, 0, 0);
  int n_planted = 0;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (is_planted(analysis, side, k - 1) && is_planted(analysis, side, k)) {
      slip = ft_vec3_add(slip, ft_vec3_sub(analysis->slips[side][k], analysis->slips[side][k - 1]));
      n_planted++;
    }
  }
  return ft_vec3_add_scaled(
      ft_vec3_sub(ft_analysis_get_belt(analysis, k), ft_analysis_get_belt(analysis, k - 1)), slip,
      1.0 / MAX(n_planted, 1));
}

/* Pinned hips lost their rise and fall too. Between two contacts they fly. */
static void
find_bounce(const FtAnalysis *analysis, double *lift)
{
  int n = analysis->n_frames;
  double rate =
      ft_clip_get_rate(analysis->stage->clip) / ft_clip_get_info(analysis->stage->clip)->speed;
  double gravity = FT_GRAVITY * ft_stage_get_leg_length(analysis->stage) / (rate * rate);
  double usual = ft_curve_get_quantile(analysis->footing, (FtRun){0, n - 1}, 0.5);
  g_autofree guint8 *is_free = g_new(guint8, n);

  for (int k = 0; k < n; k++) {
    lift[k] = usual - analysis->footing[k];
    is_free[k] = !is_planted(analysis, FT_LEFT, k) && !is_planted(analysis, FT_RIGHT, k) &&
                 !analysis->on_body[k];
  }
  for (FtRun run = FT_RUN_START; ft_run_next(&run, is_free, n);) {
    for (int k = run.first; k <= run.last && run.last - run.first < LONGEST_FLIGHT_SECONDS * rate;
         k++)
      lift[k] = fmax(lift[k], ft_curve_get_chord(lift, n, run, k) +
                                  gravity / 2 * (k - run.first + 1) * (run.last + 1 - k));
  }
}

FtClip *
ft_step_recover_travel(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new(stage, edit->cancellable);
  int n = stage->n_frames;

  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;
  if (n < 2)
    return ft_clip_ref(clip);

  g_autofree double *x = g_new0(double, 3 * (gsize)n);
  double *y = x + n, *z = y + n;
  g_autofree FtVec3 *shifts = g_new(FtVec3, n);

  for (int k = 1; k < n; k++) {
    FtVec3 step = measure_step(analysis, k);

    x[k] = x[k - 1] - step.x;
    z[k] = z[k - 1] - step.z;
  }
  if (analysis->is_pinned)
    find_bounce(analysis, y);
  for (double *curve = x; curve <= z; curve += n)
    ft_curve_smooth(curve, n, SMOOTHING_SECONDS * ft_clip_get_rate(clip), FALSE);
  for (int k = 0; k < n; k++)
    shifts[k] = ft_stage_shift_to_clip(stage, ft_vec3(x[k], y[k], z[k]));
  return ft_placement_new_from(clip, stage->first_frame, FT_QUAT_IDENTITY, shifts, n);
}
