#include "ft-player.h"

#include "ft-compare.h"

#include <string.h>

#define MOST_KEYS_NOTED 20000
#define USUAL_RATE 30
/* Sparser keys than this are far enough apart to curve between. */
#define LEAST_OWN_RATE 20
#define MOST_RATE 2000
/* Some exporters round times to the millisecond. */
#define TIME_SLACK 0.0006
#define MOST_STRAYS 0.02

gpointer
ft_player_new(gsize size, void (*pose)(const FtPlayer *, double, FtAffine *),
              void (*clear)(FtPlayer *))
{
  FtPlayer *self = g_malloc0(size);

  *self = (FtPlayer){pose, clear, .key_times = g_array_new(FALSE, FALSE, sizeof(double))};
  return self;
}

void
ft_player_free(FtPlayer *self)
{
  self->clear(self);
  g_array_unref(self->key_times);
  g_free(self);
}

void
ft_player_note_keys(FtPlayer *self, const double *times, int n_times)
{
  GArray *noted = self->key_times;
  guint n = MIN(n_times, MOST_KEYS_NOTED / 2);

  /* Most curves have the same keys as the one before. */
  if (n == 0 || noted->len > MOST_KEYS_NOTED ||
      (noted->len >= n &&
       memcmp(&g_array_index(noted, double, noted->len - n), times, n * sizeof *times) == 0))
    return;
  g_array_append_vals(noted, times, n);
}

/* In order, each once, and only those within the take. */
static void
tidy_keys(GArray *keys, double duration)
{
  double *times = (double *)keys->data;
  guint n_kept = 0;

  g_array_sort(keys, ft_compare_doubles);
  for (guint i = 0; i < keys->len; i++) {
    if (times[i] > -TIME_SLACK && times[i] < duration + TIME_SLACK &&
        (n_kept == 0 || times[i] - times[n_kept - 1] > 0.5 / MOST_RATE))
      times[n_kept++] = times[i];
  }
  g_array_set_size(keys, n_kept);
}

static gboolean
fits(const GArray *keys, double rate)
{
  guint n_strays = 0;

  for (guint i = 0; i < keys->len; i++)
    n_strays +=
        fabs(remainder(g_array_index(keys, double, i) * rate, 1)) > fmin(TIME_SLACK * rate, 0.1);
  return n_strays <= MOST_STRAYS * keys->len;
}

static double
find_own_rate(const GArray *keys)
{
  if (keys->len < 2)
    return 0;

  double span = g_array_index(keys, double, keys->len - 1) - g_array_index(keys, double, 0);
  double rate = (keys->len - 1) / span;

  return fmin(fabs(round(rate) - rate) * span < TIME_SLACK * rate ? round(rate) : rate, MOST_RATE);
}

double
ft_player_choose_rate(FtPlayer *self, double duration)
{
  static const double usual[] = {30, 24, 25, 30000.0 / 1001, 60, 50, 48, 120, 100, 90};
  double stated = self->stated_rate >= 1 && self->stated_rate <= MOST_RATE ? self->stated_rate : 0;

  tidy_keys(self->key_times, duration);

  double own = find_own_rate(self->key_times);

  if (stated > 0 && fits(self->key_times, stated) && (stated < 1000 || own < LEAST_OWN_RATE))
    return stated < 1000 ? stated : USUAL_RATE;
  if (own >= LEAST_OWN_RATE && fits(self->key_times, own))
    return own;
  for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
    if (fits(self->key_times, usual[i]))
      return usual[i];
  }
  return own > USUAL_RATE * 2 ? 4 * USUAL_RATE : 2 * USUAL_RATE;
}

int
ft_find_key(const double *times, int n_times, double seconds)
{
  /* Keys are mostly even, and then this is the one. */
  double guess = (seconds - times[0]) / (times[n_times - 1] - times[0]) * (n_times - 1);
  int low = 0, high = n_times;

  if (guess >= 1 && guess < n_times - 2 && times[(int)guess - 1] <= seconds &&
      times[(int)guess + 2] > seconds) {
    low = (int)guess - 1;
    high = (int)guess + 2;
  }
  while (high - low > 1) {
    int middle = low + (high - low) / 2;

    *(times[middle] <= seconds ? &low : &high) = middle;
  }
  return low;
}
