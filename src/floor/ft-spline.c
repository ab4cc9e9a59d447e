#include "ft-spline.h"

#include "ft-curve.h"

/* In sigmas: how far a bell goes, and the blur that rounds the valleys between bells. */
#define BELL_REACH 4.5
#define ROUNDING 0.33
/* A tail that dies away would end in denormal numbers, which are very slow. */
#define NOTHING 1e-9

/* A row of a symmetric matrix: its diagonal, and the two entries to the right of that. */
typedef struct {
  double at[3];
} Band;

static void
add_step_cost(Band *bands, int k, double weight)
{
  bands[k - 1].at[0] += weight;
  bands[k - 1].at[1] -= weight;
  bands[k].at[0] += weight;
}

static void
add_bend_cost(Band *bands, int k, double weight)
{
  bands[k - 2].at[0] += weight;
  bands[k - 2].at[1] -= 2 * weight;
  bands[k - 2].at[2] += weight;
  bands[k - 1].at[0] += 4 * weight;
  bands[k - 1].at[1] -= 2 * weight;
  bands[k].at[0] += weight;
}

static FtVec3
flush(FtVec3 v)
{
  return ft_vec3_dot(v, v) < NOTHING * NOTHING ? ft_vec3(0, 0, 0) : v;
}

/* Gaussian elimination. `curve` holds the right-hand side on entry. */
static void
solve(Band *bands, FtVec3 *curve, int n)
{
  for (int k = 0; k < n; k++) {
    double inverse = 1 / bands[k].at[0];

    curve[k] = flush(ft_vec3_scale(curve[k], inverse));
    for (int i = 1; i <= 2 && k + i < n; i++) {
      for (int j = i; j <= 2; j++)
        bands[k + i].at[j - i] -= bands[k].at[i] * inverse * bands[k].at[j];
      curve[k + i] = ft_vec3_add_scaled(curve[k + i], curve[k], -bands[k].at[i]);
      bands[k].at[i] *= inverse;
    }
  }
  for (int k = n - 1; k >= 0; k--) {
    for (int i = 1; i <= 2 && k + i < n; i++)
      curve[k] = ft_vec3_add_scaled(curve[k], curve[k + i], -bands[k].at[i]);
    curve[k] = flush(curve[k]);
  }
}

FtVec3 *
ft_spline_fit(const FtWish *wishes, int n, FtWishKind kind, double ease)
{
  g_autofree Band *bands = g_new0(Band, n);
  FtVec3 *curve = g_new0(FtVec3, n);
  /* In these proportions the curve is critically damped. */
  double tension = 2 * ease * ease;
  double stiffness = ease * ease * ease * ease;

  for (int k = 0; k < n; k++) {
    bands[k].at[0] += 1;
    if (k >= 1)
      add_step_cost(bands, k, tension);
    if (k >= 2)
      add_bend_cost(bands, k, stiffness);
    if (kind == FT_WISH_VALUES) {
      bands[k].at[0] += wishes[k].weight;
      curve[k] = ft_vec3_scale(wishes[k].target, wishes[k].weight);
    } else if (k >= 1) {
      add_step_cost(bands, k, tension * wishes[k].weight);
      curve[k] = ft_vec3_scale(wishes[k].target, tension * wishes[k].weight);
      curve[k - 1] = ft_vec3_sub(curve[k - 1], curve[k]);
    }
  }
  solve(bands, curve, n);
  return curve;
}

/* A Gaussian bell that is as high as the need in its frame. */
typedef struct {
  int frame;
  double log_need;
  double start; /* Where it rises above the bell before it. */
} Bell;

/* Those that are the highest somewhere. Their logarithms are parabolas, so two cross only once. */
static int
find_bells(const double *needs, int n, double sigma, Bell *bells)
{
  int n_bells = 0;

  for (int k = 0; k < n; k++) {
    if (needs[k] <= 0)
      continue;

    Bell bell = {k, log(needs[k]), -INFINITY};

    for (; n_bells > 0; n_bells--) {
      const Bell *last = &bells[n_bells - 1];

      bell.start = (k + last->frame) / 2.0 +
                   sigma * sigma * (last->log_need - bell.log_need) / (k - last->frame);
      if (bell.start > last->start)
        break;
    }
    bells[n_bells++] = bell;
  }
  return n_bells;
}

void
ft_spline_cover(double *needs, int n, double sigma)
{
  g_autofree Bell *bells = g_new(Bell, n);
  int n_bells = find_bells(needs, n, sigma, bells);
  /* The blur lowers a bell by as much as it widens it. */
  double gain = hypot(1, ROUNDING);

  if (n_bells == 0)
    return;
  for (int k = 0, i = 0; k < n; k++) {
    while (i + 1 < n_bells && bells[i + 1].start < k)
      i++;

    double away = (k - bells[i].frame) / sigma;

    needs[k] = fabs(away) < BELL_REACH ? gain * exp(bells[i].log_need - away * away / 2) : 0;
  }
  ft_curve_smooth(needs, n, ROUNDING * sigma, FALSE);
}
