/* Steady frame-to-frame noise. It is measured on a bounded sample, however long the clip. */
#pragma once

#include "ft-beat.h"
#include "ft-mover.h"

/* A clip that measures more than this has the problem `jitter`. */
#define FT_JITTER_LIMIT 0.6

/* The standard deviation of the noise on each angle, in degrees. Noise in the hips' place counts as
 * the angle that would move the end of a leg as far. */
double ft_jitter_measure(const FtClip *clip);

/* The "smooth" setting, in hertz, that cures this much jitter in `clip`. */
double ft_jitter_get_cut_off(const FtClip *clip, double jitter);

/* Standard deviations for each axis: of the bones' turns, and of the figure's place. */
typedef struct {
  double radians, legs;
} FtNoise;

FtNoise ft_noise_measure(const FtClip *clip, const FtBeats *beats, const GArray *movers);
