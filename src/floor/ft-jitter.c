/* The fourth difference of five frames leaves next to nothing of a smooth move, and all of the
 * noise. Its median over time then leaves out impacts, keys and glitches. */
#include "ft-jitter.h"

#include "ft-compare.h"

#define DEGREE FT_RADIANS_PER_DEGREE
#define N_SAMPLES 64
#define N_BEATS 5
#define LEAST_SAMPLES 8
/* The median length of three unit normal variables, and what differences make of a deviation. */
#define MEDIAN_LENGTH 1.538
#define FIRST_DIFFERENCE_GAIN G_SQRT2
#define FOURTH_DIFFERENCE_GAIN 8.367
/* With few frames a second, real motion is rough too: by up to this share of a mover's spread for
 * each second between frames, and by no more than so many legs or radians for its square. */
#define ROUGHNESS_OF_PACE 8.5
static const double most_roughness[] = {[FT_POSITION] = 6, [FT_ROTATION] = 1050 * DEGREE};
/* With more seconds than this between frames, nothing tells noise from motion. */
#define LONGEST_BEAT 0.11
/* The body is as noisy as this share of its bones is, so that legs or arms alone can make it so. */
#define NOISY_SHARE 0.3
/* Radians that are as bad as a leg's length of noise in the figure's place, which shakes it all. */
#define PLACE_WEIGHT 2

/* Hertz for 1° of noise at 30 frames a second, on the side of keeping the motion. The power of
 * motion falls with about the sixth power of frequency, which gives it for other noise. */
#define USUAL_CUT_OFF 6
#define FALL_OF_POWER 6
/* Of the frame rate. Any higher lets through too much of what is left. */
#define HIGHEST_CUT_OFF 0.2

/* Each as the deviation of the noise that would cause it. */
typedef struct {
  double spread[N_SAMPLES], roughness[N_SAMPLES];
} Samples;

static double
get_quantile(double *values, int n, double share)
{
  qsort(values, n, sizeof *values, ft_compare_doubles);
  return n > 0 ? values[(int)round((n - 1) * share)] : 0;
}

static void
take_sample(Samples *samples, int index, const FtMover *mover, const FtSkeleton *skeleton,
            const double *rows, const int *frames)
{
  static const double weights[N_BEATS - 1] = {-1, 3, -3, 1};
  FtMoverState before = ft_mover_read(mover, skeleton, rows);
  double usual = (frames[N_BEATS - 1] - frames[0]) / (N_BEATS - 1.0);
  FtVec3 sum = {0}, way = {0};
  double spread = 0;

  for (gsize i = 1; i < N_BEATS; i++) {
    FtMoverState state = ft_mover_read(mover, skeleton, rows + i * skeleton->n_columns);
    FtVec3 step = ft_mover_get_step(mover, &before, &state);

    way = ft_vec3_add(way, step);
    spread += ft_vec3_dot(way, way) / (N_BEATS - 1);
    sum = ft_vec3_add_scaled(sum, step, weights[i - 1] * usual / (frames[i] - frames[i - 1]));
    before = state;
  }
  samples->spread[index] = sqrt(spread) / (MEDIAN_LENGTH * FIRST_DIFFERENCE_GAIN);
  samples->roughness[index] = ft_vec3_length(sum) / (MEDIAN_LENGTH * FOURTH_DIFFERENCE_GAIN);
}

/* For each mover, `n` samples from all over the clip. */
static Samples *
take_samples(const FtClip *clip, const FtBeats *beats, const GArray *movers, int n)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autofree double *rows = g_new(double, (gsize)N_BEATS * skeleton->n_columns);
  Samples *samples = g_new(Samples, movers->len);

  for (int s = 0; s < n; s++) {
    int start = (int)((s + 0.5) * (beats->n - N_BEATS + 1) / n), frames[N_BEATS];

    for (int i = 0; i < N_BEATS; i++) {
      frames[i] = ft_beats_get_frame(beats, start + i);
      ft_clip_read_pose_row(clip, frames[i], rows + (gsize)i * skeleton->n_columns);
    }
    for (guint m = 0; m < movers->len; m++)
      take_sample(&samples[m], s, &g_array_index(movers, FtMover, m), skeleton, rows, frames);
  }
  return samples;
}

/* Variances add, so noise raises the spread and the roughness alike, and leaves their difference.
 */
static double
get_noise(Samples *samples, int n, FtChannelKind kind, double seconds)
{
  double spread = get_quantile(samples->spread, n, 0.5);
  double roughness = get_quantile(samples->roughness, n, 0.5);
  double pace = sqrt(fmax(spread * spread - roughness * roughness, 0));
  double real = fmin(ROUGHNESS_OF_PACE * seconds * pace, most_roughness[kind] * seconds * seconds);

  return sqrt(fmax(roughness * roughness - real * real, 0));
}

FtNoise
ft_noise_measure(const FtClip *clip, const FtBeats *beats, const GArray *movers)
{
  int n = MIN(beats->n - N_BEATS + 1, N_SAMPLES), n_turns = 0;
  FtNoise noise = {0};

  if (n < LEAST_SAMPLES || movers->len == 0 || beats->seconds > LONGEST_BEAT)
    return noise;

  g_autofree Samples *samples = take_samples(clip, beats, movers, n);
  g_autofree double *turns = g_new(double, movers->len);

  for (guint m = 0; m < movers->len; m++) {
    const FtMover *mover = &g_array_index(movers, FtMover, m);

    if (mover->kind == FT_ROTATION)
      turns[n_turns++] = get_noise(&samples[m], n, mover->kind, beats->seconds);
    else if (mover->travels)
      noise.legs = fmax(noise.legs, get_noise(&samples[m], n, mover->kind, beats->seconds));
  }
  noise.radians = get_quantile(turns, n_turns, 1 - NOISY_SHARE);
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

  return fmax(noise.radians, PLACE_WEIGHT * noise.legs) / DEGREE;
}

double
ft_jitter_get_cut_off(const FtClip *clip, double jitter)
{
  double rate = 1 / ft_beats_find(clip).seconds;
  double density = pow(fmax(jitter, FT_JITTER_LIMIT), 2) * 30 / rate;
  double hertz = fmin(USUAL_CUT_OFF * pow(density, -1.0 / FALL_OF_POWER), HIGHEST_CUT_OFF * rate);

  return fmax(floor(2 * hertz * ft_clip_get_info(clip)->speed) / 2, 0.5);
}
