#include "ft-spline.h"

#include "ft-curve.h"

/* In sigmas: how far a bell goes, and the blur that rounds the valleys between bells. */
#define BELL_REACH 4.5
#define ROUNDING 0.33
/* A tail that dies away would end in denormal numbers, which are very slow. */
#define NOTHING 1e-9

typedef struct {
  const FtWish *wishes;
  int n;
  FtWishKind kind;
  double tension, stiffness;
} Fit;

/* A row of a symmetric system: its diagonal, the two entries to the right of that, and its sum. */
typedef struct {
  double at[3];
  FtVec3 sum;
} Row;

/* Of the step that ends in frame k. */
static double
get_step_cost(const Fit *self, int k)
{
  if (k < 1 || k >= self->n)
    return 0;
  return self->tension * (self->kind == FT_WISH_STEPS ? 1 + self->wishes[k].weight : 1);
}

/* Of the bend that ends there. */
static double
get_bend_cost(const Fit *self, int k)
{
  return k >= 2 && k < self->n ? self->stiffness : 0;
}

static FtVec3
get_step_pull(const Fit *self, int k)
{
  if (k < 1 || k >= self->n)
    return ft_vec3(0, 0, 0);
  return ft_vec3_scale(self->wishes[k].target, self->tension * self->wishes[k].weight);
}

static inline Row
make_row(const Fit *self, int k)
{
  double next = get_bend_cost(self, k + 1), last = get_bend_cost(self, k + 2);
  Row row = {{1 + get_step_cost(self, k) + get_step_cost(self, k + 1) + get_bend_cost(self, k) +
                  4 * next + last,
              -get_step_cost(self, k + 1) - 2 * (next + last), last}};

  if (self->kind == FT_WISH_STEPS) {
    row.sum = ft_vec3_sub(get_step_pull(self, k), get_step_pull(self, k + 1));
  } else if (k < self->n) {
    row.at[0] += self->wishes[k].weight;
    row.sum = ft_vec3_scale(self->wishes[k].target, self->wishes[k].weight);
  }
  return row;
}

static FtVec3
flush(FtVec3 v)
{
  return ft_vec3_dot(v, v) < NOTHING * NOTHING ? ft_vec3(0, 0, 0) : v;
}

/* Gaussian elimination, which needs only three rows at a time. */
FtVec3 *
ft_spline_fit(const FtWish *wishes, int n, FtWishKind kind, double ease)
{
  /* In these proportions the curve is critically damped. */
  Fit fit = {wishes, n, kind, 2 * ease * ease, ease * ease * ease * ease};
  g_autofree double *factors = g_new(double, 2 * (gsize)n);
  FtVec3 *curve = g_new(FtVec3, n);
  Row row = make_row(&fit, 0), next = make_row(&fit, 1);
  FtVec3 after = ft_vec3(0, 0, 0), beyond = after;

  for (gsize k = 0; k < (gsize)n; k++) {
    Row last = make_row(&fit, (int)k + 2);
    double inverse = 1 / row.at[0];
    double near = factors[2 * k] = row.at[1] * inverse;
    double far = factors[2 * k + 1] = row.at[2] * inverse;

    curve[k] = flush(ft_vec3_scale(row.sum, inverse));
    next.at[0] -= near * row.at[1];
    next.at[1] -= near * row.at[2];
    next.sum = ft_vec3_add_scaled(next.sum, curve[k], -row.at[1]);
    last.at[0] -= far * row.at[2];
    last.sum = ft_vec3_add_scaled(last.sum, curve[k], -row.at[2]);
    row = next;
    next = last;
  }
  for (gsize k = n; k-- > 0;) {
    curve[k] = flush(ft_vec3_add_scaled(ft_vec3_add_scaled(curve[k], beyond, -factors[2 * k + 1]),
                                        after, -factors[2 * k]));
    beyond = after;
    after = curve[k];
  }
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
