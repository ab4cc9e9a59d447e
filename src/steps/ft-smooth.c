/* A second-order Butterworth filter, run forwards and then backwards so that nothing lags.
 * Rotations are filtered as quaternions, which know no wraps and no gimbal lock. */
#include "ft-rows.h"

#include <glib/gi18n.h>

/* Two passes halve the power at (√2 − 1)^¼ of the frequency that one does. */
#define TWO_PASS_CUT_OFF 0.8022
/* How long the filter takes to settle, in periods of the cut-off. */
#define SETTLING_PERIODS 3

typedef struct {
  int n;
  int margin;
  double gain, feedback[2];
  double *padded;
} Filter;

static Filter
design_filter(double cycles_per_frame, int n)
{
  double w = tan(G_PI * cycles_per_frame) / TWO_PASS_CUT_OFF;
  double norm = 1 + G_SQRT2 * w + w * w;
  int margin = (int)fmin(ceil(SETTLING_PERIODS / cycles_per_frame), 4.0 * n);

  return (Filter){n,
                  margin,
                  w * w / norm,
                  {2 * (w * w - 1) / norm, (1 - G_SQRT2 * w + w * w) / norm},
                  g_new0(double, n + 2 * (gsize)margin)};
}

static void
run_filter(const Filter *self, double *start, int step)
{
  double state[2] = {0, 0};

  for (gssize k = 0; k < self->n + 2 * (gssize)self->margin; k++) {
    double in = self->gain * start[k * step];
    double out = in + state[0];

    state[0] = 2 * in - self->feedback[0] * out + state[1];
    state[1] = in - self->feedback[1] * out;
    start[k * step] = out;
  }
}

static double
get_chord(const double *curve, int last, int k)
{
  return curve[0] + (curve[last] - curve[0]) * k / last;
}

/* Only what stands off the line from end to end is filtered, and past an end that carries on as
 * its own image turned about the end. So the ends keep their place and their speed. */
static void
smooth_curve(double *curve, int column, gpointer data)
{
  const Filter *self = data;
  double *middle = self->padded + self->margin;
  int last = self->n - 1;

  for (int k = -self->margin; k <= last + self->margin; k++) {
    int phase = (k % (2 * last) + 2 * last) % (2 * last);
    int at = phase <= last ? phase : 2 * last - phase;

    middle[k] = (phase <= last ? 1 : -1) * (curve[at] - get_chord(curve, last, at));
  }
  run_filter(self, self->padded, 1);
  run_filter(self, middle + last + self->margin, -1);
  for (int k = 1; k < last; k++)
    curve[k] = get_chord(curve, last, k) + middle[k] - get_chord(middle, last, k);
}

static void
smooth_rotation(FtRows *rows, int joint, Filter *filter)
{
  gsize n = rows->n;
  g_autofree double *x = g_new0(double, 4 * n);
  double *y = x + n, *z = y + n, *w = z + n;
  FtQuat before = FT_QUAT_IDENTITY;

  for (int k = 0; k < rows->n; k++) {
    FtQuat q = ft_row_get_rotation(rows->skeleton, ft_rows_at(rows, k), joint);

    before = ft_quat_dot(q, before) < 0 ? (FtQuat){-q.x, -q.y, -q.z, -q.w} : q;
    x[k] = before.x, y[k] = before.y, z[k] = before.z, w[k] = before.w;
  }
  for (gsize part = 0; part < 4; part++)
    smooth_curve(x + part * n, FT_NO_COLUMN, filter);
  for (int k = 1; k < rows->n - 1; k++) {
    FtQuat q = {x[k], y[k], z[k], w[k]};
    double length = sqrt(ft_quat_dot(q, q));

    if (length > 0)
      ft_row_set_rotation(rows->skeleton, ft_rows_at(rows, k), joint,
                          (FtQuat){q.x / length, q.y / length, q.z / length, q.w / length});
  }
}

gboolean
ft_smooth_is_too_high(const FtRecipe *recipe, double rate)
{
  return ft_recipe_get_number(recipe, "smooth") >= rate / 2;
}

FtClip *
ft_step_smooth(FtClip *clip, const FtEdit *edit, GError **error)
{
  double hertz = ft_recipe_get_number(edit->recipe, "smooth");
  double rate = ft_clip_get_rate(clip);

  if (ft_clip_get_n_motion_frames(clip) < 3)
    return ft_clip_ref(clip);
  if (ft_smooth_is_too_high(edit->recipe, rate)) {
    ft_warn(edit->warnings, "smooth-too-high",
            _("smoothing at %g Hz changes nothing: at %g fps there is no "
              "motion faster than %g Hz"),
            hertz, rate, rate / 2);
    return ft_clip_ref(clip);
  }

  g_autoptr(FtRows) rows = ft_rows_new(clip, edit->cancellable, error);

  if (rows == NULL)
    return NULL;

  Filter filter = design_filter(hertz / rate, rows->n);

  ft_rows_change_curves(rows, smooth_curve, &filter);
  for (int j = 0; j < rows->skeleton->n_joints; j++) {
    if (!g_cancellable_is_cancelled(edit->cancellable) && ft_rows_turn_freely(rows, j))
      smooth_rotation(rows, j, &filter);
  }
  g_free(filter.padded);
  return ft_rows_finish(rows, ft_clip_get_info(clip), edit, error);
}
