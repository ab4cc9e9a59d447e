/* The sine and cosine that every pose is made of. They are inline and have no branch, so that a
 * loop takes several at once, and give the same bits with any processor or C library. */
#pragma once

#include <float.h>
#include <glib.h>
#include <math.h>

/* Half of an angle under this is small. */
#define FT_SMALL_DEGREES 89

typedef struct {
  double sine, cosine;
} FtSine;

/* rint() below 2⁵¹, where a processor without an instruction for it would make a call. */
static inline double
ft_nearest_whole(double x)
{
#if FLT_EVAL_METHOD == 0
  return (x + 0x1.8p52) - 0x1.8p52;
#else
  return rint(x);
#endif
}

/* Within ±π/4, to the last bit or so. The series is fitted at Chebyshev's nodes, and summed in
 * pairs of terms so that they need not wait for each other. */
static inline FtSine
ft_sine_of_small(double radians)
{
  static const double s[] = {-0.16666666666666666,    0.008333333333330948,
                             -0.00019841269836758574, 2.755731610255244e-06,
                             -2.5051131845003624e-08, 1.5918129294866608e-10};
  static const double c[] = {0.041666666666666664,  -0.0013888888888887398,
                             2.480158729876569e-05, -2.7557317271729793e-07,
                             2.08761462684032e-09,  -1.1382632425521717e-11};
  double z = radians * radians;
  double z2 = z * z;
  double odd = (s[0] + z * s[1]) + z2 * ((s[2] + z * s[3]) + z2 * (s[4] + z * s[5]));
  double even = (c[0] + z * c[1]) + z2 * ((c[2] + z * c[3]) + z2 * (c[4] + z * c[5]));

  return (FtSine){radians + radians * z * odd, 1 - (0.5 * z - z2 * even)};
}

/* Of half of an angle, as a quaternion needs. Whole quarter turns come off exactly. */
static inline FtSine
ft_sine_of_half(double degrees)
{
  double quarters = ft_nearest_whole(degrees * (1.0 / 180));
  FtSine rest = ft_sine_of_small((degrees - 180 * quarters) * (G_PI / 360));
  double quadrant = quarters - 4 * ft_nearest_whole(0.25 * quarters); /* From −2 to 2. */
  FtSine whole = {quadrant * (2 - fabs(quadrant)), 1 - fabs(quadrant)};

  return (FtSine){rest.sine * whole.cosine + rest.cosine * whole.sine,
                  rest.cosine * whole.cosine - rest.sine * whole.sine};
}
