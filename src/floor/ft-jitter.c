/* The fourth difference of five frames leaves next to nothing of a smooth move, and all of the
 * noise. Medians over time and over the body then leave out impacts, keys and glitches. */
#include "ft-jitter.h"

#include "ft-compare.h"

#define N_SAMPLES 48
#define N_BEATS 5
/* The fourth difference of unit noise has a deviation of √70, and the median length of three such
 * is 1.538 times that. */
#define MEDIAN_OF_UNIT_NOISE 12.87

static double
get_median(double *values, int n)
{
  qsort(values, n, sizeof *values, ft_compare_doubles);
  return n > 0 ? (values[(n - 1) / 2] + values[n / 2]) / 2 : 0;
}

static double
get_roughness(const FtMover *mover, const FtSkeleton *skeleton, const double *rows,
              const int *frames)
{
  static const double weights[N_BEATS - 1] = {-1, 3, -3, 1};
  FtMoverState before = ft_mover_read(mover, skeleton, rows);
  double usual = (frames[N_BEATS - 1] - frames[0]) / (N_BEATS - 1.0);
  FtVec3 sum = {0};

  for (gsize i = 1; i < N_BEATS; i++) {
    FtMoverState state = ft_mover_read(mover, skeleton, rows + i * skeleton->n_columns);

    sum = ft_vec3_add_scaled(sum, ft_mover_get_step(mover, &before, &state),
                             weights[i - 1] * usual / (frames[i] - frames[i - 1]));
    before = state;
  }
  return ft_vec3_length(sum) / MEDIAN_OF_UNIT_NOISE;
}

FtNoise
ft_noise_measure(const FtClip *clip, const FtBeats *beats, const GArray *movers)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  int n_starts = beats->n - N_BEATS + 1, n = MIN(n_starts, N_SAMPLES), n_turns = 0;
  FtNoise noise = {0};

  if (n <= 0 || movers->len == 0)
    return noise;

  g_autofree double *rows = g_new(double, (gsize)N_BEATS * skeleton->n_columns);
  g_autofree double *samples = g_new(double, (gsize)n * movers->len);
  g_autofree double *turns = g_new(double, movers->len);

  for (int s = 0; s < n; s++) {
    int frames[N_BEATS];

    for (int i = 0; i < N_BEATS; i++) {
      frames[i] = ft_beats_get_frame(beats, (int)((s + 0.5) * n_starts / n) + i);
      ft_clip_read_pose_row(clip, frames[i], rows + (gsize)i * skeleton->n_columns);
    }
    for (gsize m = 0; m < movers->len; m++)
      samples[m * n + s] =
          get_roughness(&g_array_index(movers, FtMover, m), skeleton, rows, frames);
  }
  for (gsize m = 0; m < movers->len; m++) {
    const FtMover *mover = &g_array_index(movers, FtMover, m);

    if (mover->kind == FT_ROTATION)
      turns[n_turns++] = get_median(samples + m * n, n);
    else if (mover->travels)
      noise.legs = fmax(noise.legs, get_median(samples + m * n, n));
  }
  noise.radians = get_median(turns, n_turns);
  return noise;
}

double
ft_jitter_measure(const FtClip *clip)
{
  FtBeats beats = ft_beats_find(clip);

  if (beats.n < N_BEATS)
    return 0;

  g_autoptr(GArray) movers = ft_movers_find(clip);
  FtNoise noise = ft_noise_measure(clip, &beats, movers);

  return fmax(noise.radians, noise.legs) / FT_RADIANS_PER_DEGREE /
         fmax(1, 1000 * beats.seconds * beats.seconds);
}

double
ft_jitter_get_cut_off(const FtClip *clip, double jitter)
{
  return fmin(6, ft_clip_get_rate(clip) / 4);
}
