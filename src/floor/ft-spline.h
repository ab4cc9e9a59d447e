/* Smooth curves that do what is wished of them, each in linear time. */
#pragma once

#include "ft-curve.h"

#include "ft-vector.h"

/* What is wished of a curve in one frame. A weight of 0 wishes nothing. */
typedef struct {
  FtVec3 target;
  double weight;
} FtWish;

typedef enum {
  FT_WISH_VALUES, /* A weight of 1 draws the curve half of the way from 0 to the target. */
  FT_WISH_STEPS,  /* From the frame before. A weight of 1 counts as much as a step of its own. */
} FtWishKind;

/* The curve that best meets `n` wishes while it bends little and stays near 0. Left to itself, it
 * keeps its pace and dies away without swinging, over a few times `ease` frames. */
FtVec3 *ft_spline_fit(const FtWish *wishes, int n, FtWishKind kind, double ease);

/* Raises a curve of needs, none negative, to one that has no corners and is nowhere lower. It stays
 * 0 a few times `sigma` frames from any need. */
void ft_spline_cover(double *needs, int n, double sigma);

/* From 0 at `from` to 1 at `to`, which may be the lesser, without a corner at either. */
static inline double
ft_ramp(double value, double from, double to)
{
  return ft_ease(CLAMP((value - from) / (to - from), 0, 1));
}

/* `value` itself up to `free`; from there it levels off towards `most`. */
static inline double
ft_level_off(double value, double free, double most)
{
  return value <= free ? value : free + (most - free) * tanh((value - free) / (most - free));
}
