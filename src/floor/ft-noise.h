/* How much a path must be blurred before its speed means anything. */
#pragma once

/* A Gaussian's width in frames, for one coordinate of a foot; 0 for a clean curve. */
double ft_noise_choose_blur(const double *curve, int n, double rate, double leg_length);
