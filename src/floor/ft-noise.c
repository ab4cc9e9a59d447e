#include "ft-noise.h"

#include "ft-curve.h"

#include <math.h>

#define MAX_SAMPLES 1024
/* Leg lengths a second that noise may add to a speed: well under what tells a planted foot. */
#define TOLERABLE_SPEED 0.08
#define LEAST_FRAMES 0.7
#define LEAST_RATE 18 /* With fewer frames, quick motion would pass for noise. */
#define MOST_SECONDS 0.06

/* The standard deviation of what differs from frame to frame. A fourth difference all but cancels
 * motion, and its lower quartile leaves out the moments when it does not. */
static double
measure_noise(const double *curve, int n)
{
  const double gain = sqrt(70), quartile_of_normal = 0.3186;
  double sizes[MAX_SAMPLES];
  int n_samples = MIN(n - 4, MAX_SAMPLES);

  for (gint64 i = 0; i < n_samples; i++) {
    const double *at = curve + i * (n - 4) / n_samples;

    sizes[i] = fabs(at[0] - 4 * at[1] + 6 * at[2] - 4 * at[3] + at[4]);
  }
  return n_samples > 0 ? ft_select(sizes, n_samples, 0.25) / (gain * quartile_of_normal) : 0;
}

double
ft_noise_choose_blur(const double *curve, int n, double rate, double leg_length)
{
  /* A blur of width w leaves noise s with a slope whose variance is s² / (4 √π w³). */
  double ratio = measure_noise(curve, n) * rate / (TOLERABLE_SPEED * leg_length);
  double width = fmin(cbrt(ratio * ratio / (4 * sqrt(G_PI))), MOST_SECONDS * rate);

  return width >= LEAST_FRAMES && rate >= LEAST_RATE ? width : 0;
}
