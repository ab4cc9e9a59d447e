#include "ft-leap.h"

#include "ft-compare.h"
#include "ft-jitter.h"
#include "ft-parallel.h"
#include "ft-passage.h"

#define DEGREE FT_RADIANS_PER_DEGREE
#define BEATS_PER_PASSAGE 1024
/* A filter may have spread a leap over this long, in seconds and in beats. */
#define LONGEST_LEAP 0.105
#define MOST_BEATS 32
/* The share of its time within which even such a leap has reached its mean pace. */
#define GATHERING 0.25
/* Steps on each side that show how restless a mover is. */
#define N_AROUND 5
/* A leap is this many times the unrest around it, unless it is this many times its limit. */
#define OVER_UNREST 4
#define BEYOND_DOUBT 2.5
/* Standard deviations of steady noise that a step never reaches. */
#define OVER_NOISE 9
/* In legs. In a very short clip a glitch can pass for noise, but no noise is as large as this. */
#define MOST_PLACE_NOISE 0.1
#define END_ALLOWANCE 2
/* A step beside a leap belongs to it from this share of the limit, if it is this many times the
 * next one. */
#define SKIRT_SHARE 0.5
#define OVER_NEXT 2.5
/* The least seconds in a beat of a swing, and the least share of one step that the next is. */
#define SWING_BEAT 0.025
#define SWING_SHARE 0.3
/* A turn near half a circle may be read either way round, so it is not compared with others. */
#define HALF_TURN (150 * DEGREE)

/* The least leap is `least` plus what `push` adds in its time: radians or legs, and seconds. */
static const struct {
  double least, push;
} limits[] = {[FT_POSITION] = {0.1, 60}, [FT_ROTATION] = {18 * DEGREE, 15000 * DEGREE}};

typedef struct {
  const FtBeats *beats;
  const GArray *movers;
  int widest;        /* Beats. */
  double noise[2];   /* By kind. */
  FtScreen *screen;  /* Lets through every step that could be part of a leap. */
  GArray **passages; /* The leaps that start in each. */
} Search;

typedef struct {
  FtLeap leap;
  double merit;
} Candidate;

static int
get_next_width(int width)
{
  return width + MAX(width / 3, 1);
}

static double
get_limit(const Search *self, const FtMover *mover, int width)
{
  double seconds = width * self->beats->seconds;
  double limit = limits[mover->kind].least + limits[mover->kind].push * seconds * seconds;

  return fmax(limit * (mover->is_end ? END_ALLOWANCE : 1), OVER_NOISE * self->noise[mover->kind]);
}

/* What a leap of any width shows somewhere. Noise alone seldom does. */
static FtSuspicion
get_least_sign(const Search *self, const FtMover *mover)
{
  FtSuspicion least = {INFINITY, INFINITY};

  for (int width = 1; width <= self->widest; width = get_next_width(width)) {
    double step = get_limit(self, mover, width) / width;

    least.step = fmin(least.step, step);
    least.change = fmin(least.change, step / fmax(GATHERING * width, 1));
  }
  least.step = fmax(least.step, OVER_NOISE * self->noise[mover->kind]);
  return least;
}

/* The step from `from` on, at the pace that would make it last as many frames as `leap`. */
static gboolean
get_step_like(const Search *self, FtPassage *passage, const FtLeap *leap, int from, FtVec3 *step)
{
  const FtBeats *beats = self->beats;
  int to = MIN(from + leap->to - leap->from, beats->n - 1);

  from = MAX(from, 0);
  if (from >= to)
    return FALSE;
  *step = ft_vec3_scale(
      ft_passage_get_step(passage, from, to),
      (double)(ft_beats_get_frame(beats, leap->to) - ft_beats_get_frame(beats, leap->from)) /
          (ft_beats_get_frame(beats, to) - ft_beats_get_frame(beats, from)));
  return TRUE;
}

/* The median change from one step to the next, on both sides of a leap. */
static double
get_unrest(const Search *self, FtPassage *passage, const FtLeap *leap)
{
  double changes[2 * N_AROUND];
  int width = leap->to - leap->from, n = 0;

  for (int way = -width; way <= width; way += 2 * width) {
    FtVec3 near, far;

    if (!get_step_like(self, passage, leap, leap->from + way, &near))
      continue;
    for (int i = 2; i <= N_AROUND && get_step_like(self, passage, leap, leap->from + i * way, &far);
         i++) {
      changes[n++] = ft_vec3_distance(near, far);
      near = far;
    }
  }
  qsort(changes, n, sizeof *changes, ft_compare_doubles);
  return n > 0 ? changes[(n - 1) / 2] : 0;
}

/* How far a step stands out from its neighbours and from standing still. Sets the leap's jump. */
static double
measure_step(const Search *self, FtPassage *passage, FtLeap *leap, FtVec3 step)
{
  double length = ft_vec3_length(step), size = length;
  int width = leap->to - leap->from, n = 0;
  FtVec3 around[2], usual = {0};

  n += get_step_like(self, passage, leap, leap->from - width, &around[n]);
  n += get_step_like(self, passage, leap, leap->to, &around[n]);
  if (n == 0)
    return 0;
  for (int i = 0; i < n; i++)
    size = fmin(size, ft_vec3_distance(step, around[i]));
  /* Where the neighbours disagree, the larger one is likely a leap too. */
  if (n == 2 && ft_vec3_distance(around[0], around[1]) < size / 4)
    usual = ft_vec3_lerp(around[0], around[1], 0.5);
  else
    usual = around[n == 2 && ft_vec3_length(around[1]) < ft_vec3_length(around[0])];
  leap->jump = ft_vec3_length(usual) < length / 2 ? ft_vec3_sub(step, usual) : step;
  return passage->mover->kind == FT_ROTATION && width == 1 && length > HALF_TURN ? length : size;
}

/* With few frames, a blow or a throw is as quick as a leap. But it gathers speed and loses it. */
static gboolean
is_swing(const Search *self, FtPassage *passage, const FtLeap *leap)
{
  int peak = leap->from;

  for (int beat = leap->from + 1; beat < leap->to; beat++) {
    if (ft_vec3_length(ft_passage_get_step(passage, beat, beat + 1)) >
        ft_vec3_length(ft_passage_get_step(passage, peak, peak + 1)))
      peak = beat;
  }
  if (self->beats->seconds < SWING_BEAT || peak < 2 || peak + 3 >= self->beats->n)
    return FALSE;
  for (int i = -2; i <= 2; i++) {
    int nearer = peak + i - (i > 0) + (i < 0);
    FtVec3 step = ft_passage_get_step(passage, peak + i, peak + i + 1);
    FtVec3 larger = ft_passage_get_step(passage, nearer, nearer + 1);

    if (ft_vec3_length(step) < SWING_SHARE * ft_vec3_length(larger))
      return FALSE;
  }
  return TRUE;
}

/* The best leap that starts at a beat and holds the suspect step. A wider one must be larger. */
static Candidate
try_leaps(const Search *self, FtPassage *passage, int mover, int from, int suspect)
{
  Candidate best = {0};

  for (int width = 1; width <= self->widest; width = get_next_width(width)) {
    FtLeap leap = {mover, from, from + width};
    double limit = get_limit(self, passage->mover, width);

    if (leap.to <= suspect || leap.to >= self->beats->n)
      continue;

    FtVec3 step = ft_passage_get_step(passage, leap.from, leap.to);
    double size = ft_vec3_length(step) > limit ? measure_step(self, passage, &leap, step) : 0;
    double merit = size / sqrt(sqrt(width));

    if (size <= limit || merit <= best.merit || is_swing(self, passage, &leap))
      continue;
    leap.strength = size / limit;
    if (leap.strength > BEYOND_DOUBT || size > OVER_UNREST * get_unrest(self, passage, &leap))
      best = (Candidate){leap, merit};
  }
  return best;
}

static gboolean
is_outdone(const Search *self, const GArray *candidates, int index)
{
  const Candidate *all = (const Candidate *)candidates->data, *own = &all[index];

  for (int i = index - 1; i >= 0 && all[i].leap.from + self->widest > own->leap.from; i--) {
    if (all[i].leap.to > own->leap.from && all[i].merit >= own->merit)
      return TRUE;
  }
  for (guint i = index + 1; i < candidates->len && all[i].leap.from < own->leap.to; i++) {
    if (all[i].merit > own->merit)
      return TRUE;
  }
  return FALSE;
}

/* The first sound beat from one end of a leap outwards. */
static int
find_sound_beat(const Search *self, FtPassage *passage, int beat, int way)
{
  double least = SKIRT_SHARE * get_limit(self, passage->mover, 1);

  for (int i = 0; i < N_AROUND - 1; i++, beat += way) {
    if (beat + 2 * way < 0 || beat + 2 * way >= self->beats->n)
      break;

    double step = ft_vec3_length(ft_passage_get_step(passage, beat, beat + way));
    double next = ft_vec3_length(ft_passage_get_step(passage, beat + way, beat + 2 * way));

    if (step < least + next || step < OVER_NEXT * next)
      break;
  }
  return beat;
}

static void
search_mover(const Search *self, FtPassage *passage, int mover, int first, int end, GArray *leaps)
{
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  int from = passage->first;

  for (int suspect = passage->first; suspect < passage->end; suspect++) {
    if (!ft_passage_is_suspect(passage, suspect))
      continue;
    for (from = MAX(from, suspect - self->widest + 1); from <= suspect; from++) {
      Candidate candidate = try_leaps(self, passage, mover, from, suspect);

      if (candidate.merit > 0)
        g_array_append_val(candidates, candidate);
    }
  }
  for (int i = 0; i < (int)candidates->len; i++) {
    FtLeap leap = g_array_index(candidates, Candidate, i).leap;

    if (leap.from < first || leap.from >= end || is_outdone(self, candidates, i))
      continue;
    leap.before = find_sound_beat(self, passage, leap.from, -1);
    leap.after = find_sound_beat(self, passage, leap.to, 1);
    g_array_append_val(leaps, leap);
  }
}

/* A passage overlaps the next by enough to see every rival of its own leaps. */
static void
search_passage(int first, int end, gpointer data)
{
  const Search *self = data;
  GArray *leaps = g_array_new(FALSE, FALSE, sizeof(FtLeap));
  g_autoptr(FtPassage) passage = ft_passage_new(self->screen, MAX(first - self->widest, 0),
                                                MIN(end + 2 * self->widest, self->beats->n - 1),
                                                (N_AROUND + 1) * self->widest);

  for (int mover = 0; mover < (int)self->movers->len; mover++) {
    if (ft_passage_follow(passage, mover))
      search_mover(self, passage, mover, first, end, leaps);
  }
  self->passages[first / BEATS_PER_PASSAGE] = leaps;
}

static int
compare_leaps(gconstpointer a, gconstpointer b)
{
  const FtLeap *one = a, *other = b;

  return one->mover != other->mover ? one->mover - other->mover : one->from - other->from;
}

GArray *
ft_leaps_find(const FtClip *clip, const FtBeats *beats, const GArray *movers,
              GCancellable *cancellable)
{
  int n_passages = beats->n / BEATS_PER_PASSAGE + 1;
  FtNoise noise = ft_noise_measure(clip, beats, movers);
  g_autofree GArray **passages = g_new0(GArray *, n_passages);
  g_autofree FtSuspicion *least = g_new(FtSuspicion, movers->len);
  Search self = {
      beats,
      movers,
      (int)CLAMP(LONGEST_LEAP / beats->seconds, 1, MOST_BEATS),
      {[FT_POSITION] = fmin(noise.legs, MOST_PLACE_NOISE), [FT_ROTATION] = noise.radians},
      .passages = passages};
  GArray *leaps = g_array_new(FALSE, FALSE, sizeof(FtLeap));

  for (guint i = 0; i < movers->len; i++)
    least[i] = get_least_sign(&self, &g_array_index(movers, FtMover, i));
  self.screen = ft_screen_new(clip, beats, movers, least);
  ft_parallel_for(beats->n - 1, BEATS_PER_PASSAGE, search_passage, &self, cancellable);
  ft_screen_free(self.screen);
  for (int i = 0; i < n_passages; i++) {
    if (passages[i] != NULL) {
      g_array_append_vals(leaps, passages[i]->data, passages[i]->len);
      g_array_unref(passages[i]);
    }
  }
  g_array_sort(leaps, compare_leaps);
  return leaps;
}
