#include "ft-digits.h"

#include "ft-compare.h"

#define TELLING_ODDS 50
/* Beyond this many steps, a double no longer tells a point on the grid from one beside it. */
#define MOST_STEPS 1e12
#define ON_GRID 0.005

static void
add_lengths(GArray *lengths, FtVec3 offset)
{
  for (int axis = 0; axis < 3; axis++) {
    if (offset.at[axis] != 0)
      g_array_append_vals(lengths, &(double){fabs(offset.at[axis])}, 1);
  }
}

/* In rising order, each once. */
static GArray *
list_lengths(const FtSkeleton *skeleton)
{
  GArray *lengths = g_array_new(FALSE, FALSE, sizeof(double));
  guint n_kept = 0;

  for (int j = 0; j < skeleton->n_joints; j++)
    add_lengths(lengths, skeleton->joints[j].offset);
  for (int t = 0; t < skeleton->n_tips; t++)
    add_lengths(lengths, skeleton->tips[t].offset);
  g_array_sort(lengths, ft_compare_doubles);
  for (guint i = 0; i < lengths->len; i++) {
    double *at = (double *)lengths->data;

    if (n_kept == 0 || at[i] != at[n_kept - 1])
      at[n_kept++] = at[i];
  }
  return g_array_set_size(lengths, n_kept);
}

/* The largest of `size`, a tenth of it and so on that divides the length, or the least that could.
 */
static double
find_step(double length, double size)
{
  double least = length / MOST_STEPS;

  for (int decimals = 0; size / pow(10, decimals) > least; decimals++) {
    double step = size / pow(10, decimals);

    if (length > step / 2 && fabs(remainder(length / step, 1)) < ON_GRID)
      return step;
  }
  return least;
}

/* The coarser the grid that a length lies on, the less likely that it does so by chance. */
FtDigitsSay
ft_digits_tell_size(const FtSkeleton *skeleton, double size, double known_size)
{
  g_autoptr(GArray) lengths = list_lengths(skeleton);
  double log_odds = 0, finest = INFINITY;

  for (guint i = 0; i < lengths->len; i++) {
    double length = g_array_index(lengths, double, i);

    log_odds += log(find_step(length, size) / find_step(length, known_size));
    finest = fmin(finest, find_step(length, known_size));
  }
  if (log_odds > log(TELLING_ODDS))
    return FT_DIGITS_CONFIRM;
  if (!(log_odds < -log(TELLING_ODDS)))
    return FT_DIGITS_ARE_SILENT;

  /* Rounding after a resize leaves only its own grid; see ft_round_length(). */
  double rounding = g_array_index(lengths, double, 0) < 1 ? 1e-7 : 1e-6;

  return finest > 2 * rounding ? FT_DIGITS_DENY : FT_DIGITS_ARE_SILENT;
}
