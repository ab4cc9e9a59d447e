#include "ft-travel.h"

#include "ft-curve.h"

#include <math.h>

/* Long enough to leave the sway of a stride, short enough to follow a corner. */
#define PATH_SECONDS 0.45
/* In leg lengths. A dancer stops or turns back after a step or two. */
#define THREE_STEPS (3 * 0.75)
/* A path heads one way if it gets on by this share of its length. Even a sit does, so it must also
 * outgo a step or, in a clip too short for that, keep up a stroll's leg lengths a second. */
#define ONE_WAY 0.5
#define OVER_A_STEP 1.0
#define STROLL 0.4

void
ft_travel_find_path(double *curve, int n, double rate, gboolean cyclic)
{
  g_autofree double *rest = g_new0(double, n);
  double pace = (curve[n - 1] - curve[0]) / MAX(n - 1, 1);

  for (int k = 0; k < n; k++)
    rest[k] = curve[k] -= pace * k;
  ft_curve_smooth(curve, n, PATH_SECONDS * rate, cyclic);
  /* A blur cuts corners; blurring what it missed puts them back. */
  for (int k = 0; k < n; k++)
    rest[k] -= curve[k];
  ft_curve_smooth(rest, n, PATH_SECONDS * rate, cyclic);
  for (int k = n - 1; k >= 0; k--)
    curve[k] += rest[k] + pace * k - curve[0] - rest[0];
}

static double *
blur(const double *curve, int n, double rate)
{
  double *copy = g_memdup2(curve, n * sizeof *curve);

  ft_curve_smooth(copy, n, PATH_SECONDS * rate, FALSE);
  return copy;
}

gboolean
ft_travel_is_sustained(const double *path_x, const double *path_z, int n, double rate,
                       double leg_length)
{
  g_autofree double *x = blur(path_x, n, rate);
  g_autofree double *z = blur(path_z, n, rate);
  double least_step = FT_TRAVELLING_SPEED * leg_length / rate;
  double net = hypot(x[n - 1] - x[0], z[n - 1] - z[0]);
  double length = 0, unbroken = 0, longest = 0;

  for (int k = 1; k < n; k++) {
    double step = hypot(x[k] - x[k - 1], z[k] - z[k - 1]);

    length += step;
    unbroken = step > least_step ? unbroken + step : 0;
    longest = fmax(longest, unbroken);
  }
  return longest > THREE_STEPS * leg_length ||
         (net > ONE_WAY * length && net > fmin(OVER_A_STEP, STROLL * (n - 1) / rate) * leg_length);
}
